import { expect } from "vitest";
import { load } from "../../../campaign/support.js";
import { it } from "../../../support/fixtures.js";

const NOTE = `\`\`\`statblock
name: Mill Eel (MM)
size: Large
type: [[Beast]]
ac: 13
hp: 37
stats: [16, 14, 14, 2, 10, 4]
saves:
  - dexterity: 4
speed: 10 ft.
cr: 2
actions:
  - name: Bite
    desc: "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 12 (2d8 + 3) piercing damage."
\`\`\`
It takes 9 damage from salt.`;

it.for([
  ["in a note", NOTE],
  ["in a callout", `> [!note]- Eel\n${NOTE.replace(/^/gm, "> ")}`],
  ["that is left open at the end of a note", NOTE.slice(0, NOTE.lastIndexOf("```"))],
])("reads a monster of Obsidian's Fantasy Statblocks %s", ([, note], { folder }) => {
  const { settings, problems } = load(folder, { "CLAUDE.md": "---\nsystem: 5e\n---\nA mill.", "eel.md": note });
  const { system, content } = settings.rules;
  expect(system.rulebook.list(content, "Mill Eel")).toMatchObject([
    { figures: { hp: 37, attacks: [{ name: "Bite", bonus: 5 }] } },
  ]);
  expect(problems).toEqual([]);
});
