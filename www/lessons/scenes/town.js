/** A town as a crowd of dots. */
import { heightOf, widthOf } from "../../stage/boxes.js";

/** The angle between the seeds of a sunflower, which scatters dots evenly with no rows to see. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** @type {(box: import("../../stage/boxes.js").Box, count: number) => import("../../stage/heap.js").Places} */
export function crowd(box, count) {
  const width = widthOf(box);
  const height = heightOf(box);
  const places = Array.from({ length: count }, (_, person) => {
    // A stride keeps the first few people from standing together.
    const seat = (person * 151 + 40) % count;
    const reach = 0.48 * Math.sqrt((seat + 0.5) / count);
    const angle = seat * GOLDEN_ANGLE;
    return [box.left + width * (0.5 + reach * Math.cos(angle)), box.top + height * (0.5 + reach * Math.sin(angle))];
  });
  return { places, radius: 0.22 * Math.sqrt((width * height) / count) };
}
