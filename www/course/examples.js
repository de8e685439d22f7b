/** The courses that come with the lab, in `courses/`. */

export const EXAMPLE_COURSES = {
  lecture: "A two-hour lecture, with its homework",
  lab: "A lab on the textbook's exercises",
};

/** @type {(name: string) => Promise<string>} */
export async function exampleCourse(name) {
  if (!Object.hasOwn(EXAMPLE_COURSES, name) && name !== "starter")
    throw new Error(`There is no example course “${name}”. Use ${Object.keys(EXAMPLE_COURSES).join(" or ")}.`);
  return (await import(`../../courses/${name}.md`)).default;
}
