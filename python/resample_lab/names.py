"""The engine's names, as far as converting them needs. Made by `npm run python-types`; do not edit."""

CAMEL_CASE = [
    "blockLength", "bootstrapError", "calibrationBands", "checkFeatures", "compareGroups", "comparisonStudy",
    "correctedT", "crossValidate", "describeSplits", "distinctTrainRows", "droppedRows", "falsePositiveRate",
    "falsePositives", "firstLines", "fitPlan", "foldErrors", "formulaSe", "forwardSelect", "hasSkill", "heldOut",
    "innerError", "innerFolds", "innerScheme", "isClear", "isNearBest", "isUsual", "jackknifeSe", "learningCurve",
    "leaveOneOut", "levelSizes", "listModels", "logInterval", "madeFrom", "makeUp", "maxDepth", "maxLeaves",
    "meanMiss", "meanOfFolds", "meanWidth", "minLeaf", "minSplit", "missingMarks", "noInformation", "notMissing",
    "oneSe", "outOfBag", "outOfBagError", "overfitRate", "perSplit", "permutationTest", "planAssessment", "pointSe",
    "pointVariance", "repeatDifferences", "repeatErrors", "rocBand", "runningErrors", "selectBy", "selectModel",
    "shownParts", "shownRows", "skipBottom", "skipLines", "skipTop", "splitTrainError", "testError", "testMetrics",
    "testRows", "testSizes", "timesChosen", "timesTested", "tooHigh", "tooLow", "totalSplits", "trainError",
    "trainErrors", "trainShare", "trueError", "trueErrors", "trueFunction", "truePositiveRate", "truePositives",
    "trueSizes", "trueValue", "unpairedDifferences", "usedRows", "usualFeatures", "validationError",
    "validationErrors", "validationRows", "withinGroups",
]


# The keys inside these fields are the caller's own, such as columns.
KEYED_BY_CALLER = [
    "at", "probabilities", "references", "types",
]
