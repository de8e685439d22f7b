/** Made-up tables whose truth is known. */
import { uniforms } from "../random.mjs";

export const table = (head, rows, row) => `${head}\n${Array.from({ length: rows }, (_, i) => row(i)).join("\n")}\n`;

/** Standard normal draws. */
export function normals(seed) {
  const uniform = uniforms(seed * 7919 + 104729);
  return () => Number((Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())).toFixed(3));
}

/** y is 100 + 30 a, with noise of SD 10. */
export function line(seed = 1, rows = 120) {
  const draw = normals(seed);
  return table("a,b,y", rows, () => {
    const a = draw();
    return [a, draw(), (100 + 30 * a + 10 * draw()).toFixed(2)];
  });
}

/** A random walk with steps of SD 1, by month. */
export function walk(seed = 1, rows = 144) {
  const draw = normals(seed);
  let level = 0;
  return table("month,x,y", rows, (i) => {
    const x = draw();
    level += draw();
    return [new Date(Date.UTC(2000, i)).toJSON().slice(0, 10), x, level.toFixed(3)];
  });
}

/** Each pig has a level of its own, which its start gives away but does not explain, and one of two diets. */
export function pigs(seed = 1) {
  const draw = normals(seed);
  const each = Array.from({ length: 20 }, () => [draw(), 5 * draw()]);
  return table("pig,diet,week,start,y", 120, (i) => {
    const pig = Math.floor(i / 6);
    return [700 + pig, pig % 2 ? "oats" : "control", i % 6, each[pig][0], (each[pig][1] + 0.5 * draw()).toFixed(3)];
  });
}

/** About one row in eight is an event, more often where a is high. */
export function rareEvents(seed = 1, rows = 400) {
  const draw = normals(seed);
  return table("a,b,event", rows, () => {
    const a = draw();
    return [a, draw(), Number(0.5 * a + draw() > 1.3)];
  });
}

/** 27 of 295 with the drug, and 52 of 307 with the placebo. */
export const trial = table("rx,outcome", 602, (i) => {
  const row = (i * 211) % 602;
  return row < 295 ? ["drug", row < 27 ? "yes" : "no"] : ["placebo", row < 295 + 52 ? "yes" : "no"];
});
