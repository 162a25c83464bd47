import { atOnce, type Steps } from "../base/steps.js";
import { nameKey } from "../base/strings.js";
import { newCharacter, type Sheet } from "../game/sheet.js";
import { MAX_CHARACTERS } from "../game/state.js";
import type { Rules } from "../game/system.js";
import { importText } from "../text/importing.js";
import { partyText } from "../text/party.js";
import { problemText } from "../text/problems.js";
import { Refusal, refuse } from "../text/refusal.js";
import { readFolderFile } from "./files.js";
import { PARTY_FILE } from "./material.js";
import type { Problem } from "./problem.js";
import { charactersIn } from "./sheets/find.js";
import { type Reading, readFound } from "./sheets/reading.js";

/** Reads the starting party from a folder's state.json. Throws a Refusal if the file cannot be used. */
export function readParty(folder: string, rules: Rules): Sheet[] {
  return atOnce(readingParty(folder, rules)).map(({ sheet }) => sheet);
}

export function* readingParty(folder: string, rules: Rules): Steps<Reading[]> {
  const characters = charactersIn(readFolderFile(folder, PARTY_FILE) ?? "");
  if (characters.length > MAX_CHARACTERS) refuse(partyText.tooMany(MAX_CHARACTERS));
  const nameless = partyText.nameless[rules.locale ?? "en"];
  const party: Reading[] = [];
  for (const [i, character] of characters.entries()) {
    yield;
    try {
      const reading = readFound(character, rules);
      const { patch, sheet } = reading;
      const name = patch.name ?? (characters.length > 1 ? `${nameless} ${i + 1}` : nameless);
      if (party.some((one) => nameKey(one.sheet.name) === nameKey(name))) refuse(partyText.sameName(name));
      // A character with no name is a draft, for their player and the DM to finish.
      party.push(patch.name ? reading : { ...reading, sheet: newCharacter(sheet, sheet.id, name) });
    } catch (error) {
      if (error instanceof Refusal && characters.length > 1) refuse(partyText.inCharacter(i + 1, error.text));
      throw error;
    }
  }
  return party;
}

/** Nobody is there to be asked when state.json is read, so its questions go to the GM as warnings. */
export function doubtsAbout(party: Reading[]): Problem[] {
  return party.flatMap(({ sheet, question, madeUp }) => {
    const doubt = question?.text ?? madeUp;
    if (!doubt) return [];
    const fix = question?.otherwise ?? importText.writeScores;
    return { file: PARTY_FILE, severity: "warning", cause: problemText.about(sheet.name, doubt), fix };
  });
}
