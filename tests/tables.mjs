/** Made-up tables whose truth is known. */
import { uniforms } from "./random.mjs";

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

export const monthOf = (i) => new Date(Date.UTC(2000, i)).toJSON().slice(0, 10);

/** A yearly wave of height 10, with noise of SD 1. */
export function seasons(seed = 1, rows = 180) {
  const draw = normals(seed);
  return table("month,y", rows, (i) => [monthOf(i), (50 + 10 * Math.sin((i * Math.PI) / 6) + draw()).toFixed(2)]);
}

/** Six operators, far apart, each tried three times on each of four tools. */
export function operators(seed = 1) {
  const draw = normals(seed);
  const skills = [-9, -5, -1, 2, 6, 10];
  return table("operator,tool,y", 72, (i) => {
    const [operator, tool] = [i % 6, Math.floor(i / 6) % 4];
    return ["ABCDEF"[operator], "wxyz"[tool], (50 + skills[operator] + 2 * tool + draw()).toFixed(2)];
  });
}

/** Thirty regions over twelve years. Each drifts from a level of its own, which its size explains in part. */
export function regions(seed = 1) {
  const draw = normals(seed);
  let size, level;
  return table("region,year,size,y", 360, (i) => {
    if (i % 12 === 0) [size, level] = [draw(), 10 * draw()];
    level += draw();
    const cells = [size + 0.1 * draw(), 100 + 20 * size + level].map((value) => value.toFixed(2));
    return [`r${Math.floor(i / 12)}`, 1990 + (i % 12), ...cells];
  });
}

/** y is a rough surface over the map, so near neighbours give it away. */
export function sites(seed = 1) {
  const [draw, uniform] = [normals(seed), uniforms(seed)];
  return table("lat,long,y", 600, () => {
    const [lat, long] = [10 * uniform(), 10 * uniform()];
    const y = 10 * Math.sin(1.2 * lat) * Math.cos(1.1 * long) + draw();
    return [40 + lat, 5 + long, y].map((value) => value.toFixed(3));
  });
}

/** Only members can spend, so spending follows from the outcome. */
export function members(seed = 1) {
  const draw = normals(seed);
  return table("income,age,spent,member", 500, () => {
    const income = draw();
    const isMember = income + draw() > 0;
    return [income, draw(), isMember && draw() > -1.5 ? Math.exp(draw()).toFixed(2) : 0, isMember ? "yes" : "no"];
  });
}

/** Three classes, which each differ a little in a tenth of the genes. */
export function genes(seed = 1, rows = 45, columns = 600) {
  const draw = normals(seed);
  const names = Array.from({ length: columns }, (_, j) => `g${j}`);
  return table([...names, "tissue"], rows, () => {
    const tissue = Math.floor(Math.abs(draw()) * 1000) % 3;
    return [...names.map((_, j) => (draw() + 1.5 * (j % 30 === tissue)).toFixed(2)), "abc"[tissue]];
  });
}

/** Three classes with a category, gaps, and names that would break careless code. */
export function oddlyNamed(seed = 1) {
  const draw = normals(seed);
  return table(`"a ""1\\",=b,k'),y,class`, 150, (i) => {
    const [a, b] = [draw(), draw()];
    const y = 3 * a + b * b + (i % 3) + draw();
    return [
      a,
      i % 13 ? b : "",
      ["NA x", "é", "-1a"][i % 3],
      y.toFixed(2),
      ["lo", "mid", "=hi"][(y + 2 * draw() > 1) + (y + 2 * draw() > 3)],
    ];
  });
}

/** Three arms of 14 with a baseline. "high" gains 8 on "control", and "low" gains nothing. */
export function threeArms(seed = 1) {
  const draw = normals(seed);
  return table("arm,before,after", 42, (i) => {
    const before = 80 + 5 * draw();
    return [
      ["low", "control", "high"][i % 3],
      before.toFixed(1),
      (before + (i % 3 === 2 ? 8 : 0) + 3 * draw()).toFixed(1),
    ];
  });
}

/** Six schools of 15 pupils, which differ far more than their two arms do. The rows are in no order. */
export function schools(seed = 1) {
  const draw = normals(seed);
  const levels = [0, 3, 1, -2, 2.5, -1];
  return table("g,arm,y", 90, (i) => ["uvwxyz"[i % 6], "ab"[i % 2], (levels[i % 6] + draw()).toFixed(2)]);
}

/** Rural rows were sampled four times as often, and their weights undo that. */
export function survey(seed = 1) {
  const draw = normals(seed);
  return table("area,weight,income,votes", 200, (i) => [
    i % 2 ? "rural" : "urban",
    i % 2 ? 0.4 : 1.6,
    (50 - 10 * (i % 2) + 8 * draw()).toFixed(1),
    draw() > i % 2 ? "yes" : "no",
  ]);
}

/** 711 of 2,201 survived. */
export const voyage = "Sex,Survived,Freq\nMale,No,1364\nFemale,No,126\nMale,Yes,367\nFemale,Yes,344\n";
