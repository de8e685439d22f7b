import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { read } from "./reading.mjs";

/** JavaScript encodes only UTF-8, so this inverts a decoder. */
function encode(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const bytesOf = new Map();
  const learn = (...bytes) => {
    const character = decoder.decode(Uint8Array.from(bytes), { stream: true }) + decoder.decode();
    if (!bytesOf.has(character)) bytesOf.set(character, bytes);
  };
  for (let byte = 0; byte < 256; byte++) learn(byte);
  if ([...text].some((character) => !bytesOf.has(character))) {
    for (let lead = 0x81; lead < 0xff; lead++) for (let trail = 0x40; trail < 0xff; trail++) learn(lead, trail);
  }
  return Uint8Array.from([...text].flatMap((character) => bytesOf.get(character)));
}

const tableOf = (words) => `name,value\n${words.map((word, i) => `${word},${i}.5\n`).join("")}`;
const RUSSIAN = "Москва Новосибирск Самара Ростов область контроль";

for (const [encoding, words] of [
  ["windows-1251", RUSSIAN],
  ["koi8-r", RUSSIAN],
  ["shift_jis", "東京 大阪 名古屋 さいたま りんご コントロール"],
  ["gbk", "北京 上海 广州 成都 中国 对照组"],
  ["big5", "台北 高雄 台中 新竹 對照組 實驗組"],
  ["euc-kr", "서울 부산 인천 대구 대전 경기도"],
  ["windows-1250", "Łódź Gdańsk Częstochowa śląskie mężczyzna województwo Białystok pięć położenie"],
]) {
  test(`${encoding} is detected and reported`, async () => {
    const { values, codes } = await read(encode(tableOf(words.split(" ")), encoding));
    assert.deepEqual([values.name, codes], [words.split(" "), ["guessed-encoding"]]);
  });
}

test("one word beyond ASCII in a small table is read as UTF-8, or else it is right or shown", async () => {
  let unremarked = 0;
  for (const word of "café Zürich Besançon Málaga Peña São naïve don’t °C µg m² é Tromsø Genève größe".split(" ")) {
    for (const words of [[word], [word, "north", word, word]]) {
      const { values, codes } = await read(Buffer.from(tableOf(words)));
      assert.deepEqual([values.name, codes], [words, []]);
      const western = await read(encode(tableOf(words), "windows-1252"));
      if (western.codes.length === 0) assert.deepEqual(western.values.name, words);
      else assert.ok(western.messages.includes(`"${western.values.name[0]}"`), western.messages);
      if (western.codes.length === 0) unremarked += 1;
    }
  }
  assert.ok(unremarked >= 20, `only ${unremarked} of 30 Western tables were read without a warning`);
});

test("plain ASCII is UTF-8, and so is prose with a single letter beyond it", async () => {
  const prose = "the thing that is in the other and of the rest to the end\n".repeat(50);
  for (const text of ["a,b\n1,2\n", `comment\n${prose}it’s\n`]) {
    const { reading, warnings } = (await readTable(Buffer.from(text))).describe();
    assert.deepEqual([reading.encoding, warnings.filter(({ path }) => path === "encoding")], ["UTF-8", []]);
  }
});

test("the first letter beyond ASCII may come late, or last", async () => {
  const { values } = await read(Buffer.from(`name\n${"plain words\n".repeat(1e5)}café`));
  assert.equal(values.name.at(-1), "café");
});

test("an encoding can be named, and is reported", async () => {
  const table = await readTable(encode(tableOf(["Łeba"]), "windows-1250"), { encoding: "windows-1250" });
  const { reading, warnings } = table.describe();
  assert.deepEqual([table.column("name"), reading.encoding, warnings], [["Łeba"], "windows-1250", []]);
  await assert.rejects(readTable(Buffer.from("a\n1\n"), { encoding: "morse" }), { message: /"morse" is unknown/ });
});
