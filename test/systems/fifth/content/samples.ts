import { atOnce } from "../../../../src/base/steps.js";
import { findPieces, readPieces } from "../../../../src/systems/fifth/content/homebrew.js";
import { libraryOf } from "../../../../src/systems/fifth/content/library.js";

/** Reads one file of a campaign, and gives its library with the problems that were reported. */
export function read(text, path = "bestiary.md") {
  const problems = [];
  const content = readContent([{ path, text }], (_, severity, { cause, fix }) =>
    problems.push({ severity, message: cause.en, fix: fix.en }),
  );
  return { content, problems, library: libraryOf({ content }) };
}

export const ROOT =
  "*Melee Weapon Attack:* +5 to hit, reach 10 ft., one target. *Hit:* 12 (2d8 + 3) bludgeoning damage";

export const statBlock = ({ fields = "", traits = "", actions = `***Root.*** ${ROOT}.` } = {}) => `## Bog Warden
*Large plant, unaligned*
___
- **Armor Class** 14 (natural armor)
- **Hit Points** 45 (6d10 + 12)
- **Speed** 20 ft., swim 30 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|17 (+3)|8 (-1)|14 (+2)|5 (-3)|10 (+0)|5 (-3)|

${fields}
- **Challenge** 2 (450 XP)

${traits}

### Actions
${actions}
`;

export const warden = (parts) => read(statBlock(parts)).library.monster("Bog Warden");

export const spellBlock = (
  text,
  { kind = "2nd-level evocation", range = "60 feet", duration = "Instantaneous" } = {},
) => `#### Brine Lash
*${kind}*
___
- **Casting Time:** 1 action
- **Range:** ${range}
- **Components:** V, S
- **Duration:** ${duration}

${text}
`;

function readContent(files, report) {
  return atOnce(
    readPieces(
      files.flatMap(({ path, text }) => atOnce(findPieces(path, text))),
      report,
    ),
  );
}
