# What the R scripts share: the tables, and the writing of cases.

auto <- read.csv("data/Auto.csv")
seats <- read.csv("data/Carseats.csv", stringsAsFactors = TRUE)
portfolio <- read.csv("data/Portfolio.csv")
cases <- character()

# A named list is an object; any other list, or a longer vector, is an array.
json <- function(value) {
  if (is.list(value) && !is.null(names(value))) {
    return(paste0("{", paste0('"', names(value), '":', sapply(value, json), collapse = ","), "}"))
  }
  if (is.list(value) || length(value) != 1) {
    return(paste0("[", paste(sapply(unname(value), json), collapse = ","), "]"))
  }
  if (is.logical(value)) {
    return(if (is.na(value)) "null" else tolower(value))
  }
  if (is.character(value)) paste0('"', value, '"') else sprintf("%.15g", value)
}

case <- function(name, data, call, request, expect, tolerance = 1e-8, seed = 11) {
  request <- c(request, seed = seed, rng = "r")
  own <- list(name = name, data = data, call = call, request = request, expect = expect, tolerance = tolerance)
  cases <<- c(cases, json(own))
}

write_cases <- function(packages, file) {
  versions <- paste(packages, sapply(packages, \(name) format(packageVersion(name))))
  source <- paste(c(paste("R", getRversion()), versions), collapse = ", ")
  writeLines(c(paste0('{"source":', json(source), ',\n"cases":['), paste(cases, collapse = ",\n"), "]}"), file)
}
