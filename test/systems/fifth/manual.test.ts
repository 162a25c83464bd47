import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../../src/base/package-path.js";
import { libraryOf } from "../../../src/systems/fifth/content/library.js";
import { SUBJECTS } from "../../../src/systems/fifth/modifiers.js";
import { isEnforced } from "../../../src/systems/fifth/resolve/power.js";
import { EFFECTS } from "../../../src/systems/fifth/rows/conditions.js";
import { FEATURES } from "../../../src/systems/fifth/rows/features.js";
import { rules } from "./party.js";

const [page, formats] = ["docs/fifth.md", "docs/reference/formats.md"].map((path) =>
  readFileSync(packagePath(path), "utf8"),
);
const library = libraryOf(rules);
const all = (kind) => library.names(kind).map((name) => library[kind](name));
const byName = (list, keyOf) => [...new Map(list.map((one) => [keyOf(one), one])).values()];

function row(title, entries, isPlayed, isPartial = ({ leftToDm }) => leftToDm) {
  const played = entries.filter(isPlayed);
  const partial = played.filter(isPartial).length;
  return `| ${title} | ${played.length - partial} | ${partial} | ${entries.length - played.length} |`;
}

it("the manual counts what is enforced as the engine does", () => {
  const merged = FEATURES.map(({ name }) => Object.assign({}, ...FEATURES.filter((one) => one.name === name)));
  const isPlayed = ({ name: _, of, level, needs, uses, ...rest }) => Object.keys(rest).length > 0;
  const rows = [
    row("Spells", all("spell"), isEnforced),
    row(
      "Monsters' actions",
      all("monster").flatMap(({ powers }) => powers),
      isEnforced,
    ),
    row(
      "Conditions",
      byName(EFFECTS, ({ name }) => name.split(" ")[0]),
      ({ modifiers }) => modifiers,
    ),
    row(
      "Features of classes and races",
      byName(merged, ({ name }) => name.replace(/ \d$/, "")),
      isPlayed,
      ({ power }) => power?.leftToDm,
    ),
  ];
  expect(page).toContain(rows.join("\n"));
  expect(page).toContain(`There are ${library.names("monster").length} monsters.`);
});

it("the manual lists every subject of a modifier", () => {
  expect(SUBJECTS.filter((subject) => !formats.includes(`\`${subject}\``))).toEqual([]);
});
