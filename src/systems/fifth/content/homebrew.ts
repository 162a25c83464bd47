import type { Steps } from "../../../base/steps.js";
import { clip } from "../../../base/strings.js";
import { thingKey } from "../../../game/names.js";
import { MAX_NAME_LENGTH } from "../../../game/sheet.js";
import { homebrewText } from "../../../text/homebrew.js";
import { problemText } from "../../../text/problems.js";
import { Refusal } from "../../../text/refusal.js";
import type { Content, Effect } from "../entries.js";
import { numberFrom } from "../formula.js";
import { parseModifier, splitModifiers } from "../modifiers.js";
import { type Found, findBlocks, findRows } from "./markdown.js";
import { readMonster } from "./monster.js";
import { reportUnread } from "./monster-powers.js";
import { readSpell } from "./spell.js";
import { withFencesWrittenOut } from "./statblock-fence.js";
import { hasKnownWords } from "./tags.js";
import { type Complain, compact, DASHES, MAX_SENTENCE } from "./wording.js";

type Report = (path: string, ...problem: Parameters<Complain>) => void;

const MAY_HOLD_BLOCKS = /armou?r class|hit points|cast(?:ing)? time|施法[時时][間间]|[護护]甲等[級级]|\b(?:AC|HP)\b/i;
const SOME_VALUES = { mod: 1, slot: 1, level: 1, prof: 2 };
/** The longest entry of the SRD has a third as many characters, and one entry is read without a pause. */
const MAX_ENTRY_LENGTH = 20_000;

function readEffect(name: string, row: Record<string, string>, ownNames: string[], complain: Complain): Effect {
  const written = splitModifiers((row.modifiers ?? "").replace(DASHES, "-").replaceAll("；", ";"))
    .map((words) => words.trim())
    .filter((words) => !/^(?:-+|none)$/i.test(words));
  const unread = written.filter((words) => !isModifier(words, ownNames));
  for (const words of unread) complain("warning", homebrewText.notAModifier(clip(words, 80)));
  const text = [row.text ?? row.description ?? row.notes, ...unread].filter(Boolean).join("; ") || undefined;
  return compact({
    kind: "effect",
    name,
    modifiers: written.filter((words) => !unread.includes(words)).join("; "),
    text,
    leftToDm: Boolean(text),
  });
}

/** A formula that cannot be worked out would fail only in play, on whoever bears the effect. */
function isModifier(words: string, ownNames: string[]): boolean {
  const modifier = words.length < MAX_SENTENCE && parseModifier(words);
  if (!modifier || !hasKnownWords(modifier, ownNames)) return false;
  const { subject, value } = modifier;
  const takesAnyFormula = parseModifier(`${subject} (1)`) && value !== "half";
  if (!takesAnyFormula && !/^[+-]/.test(value)) return true;
  try {
    return Number.isFinite(numberFrom(value, SOME_VALUES));
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** A piece is a block or a row of effects, cut out of its file but not yet read. */
export type Piece = { path: string; isPublic?: boolean } & (Found | { kind: "effect"; row: Record<string, string> });

export function* findPieces(path: string, text: string): Steps<Piece[]> {
  const rows = /modifiers/i.test(text) ? yield* findRows(text, ["effect", "modifiers"]) : [];
  const blocks = MAY_HOLD_BLOCKS.test(text)
    ? yield* findBlocks(yield* withFencesWrittenOut(text), path.replace(/^.*[/\\]|\.\w+$/g, ""))
    : [];
  return [...rows.map((row): Piece => ({ path, kind: "effect", row })), ...blocks.map((found) => ({ path, ...found }))];
}

/** The first entry of a name wins. */
export function* readPieces(pieces: Piece[], report: Report): Steps<Content> {
  const content: Content = { monsters: [], spells: [], effects: [] };
  const places = new Map<string, string>();
  function complainer(path: string, name: string): Complain {
    return (severity, { cause, fix }) =>
      report(path, severity, { cause: problemText.about(clip(name, 60), cause), fix });
  }
  function add<Entry>(
    list: Entry[],
    kind: string,
    path: string,
    name: string,
    read: (complain: Complain) => Entry | undefined,
  ): void {
    const complain = complainer(path, name);
    const key = `${kind} ${thingKey(name)}`;
    const first = places.get(key);
    if (first !== undefined) complain("warning", homebrewText.twice(first, kind));
    else if (name.length > MAX_NAME_LENGTH) complain("error", homebrewText.nameTooLong(MAX_NAME_LENGTH));
    else {
      const entry = read(complain);
      if (!entry) return;
      places.set(key, path);
      list.push(entry);
    }
  }

  const ownNames = pieces.map((piece) => (piece.kind === "effect" ? (piece.row.effect ?? "") : piece.block.name));
  for (const piece of pieces) {
    const name = piece.kind === "effect" && piece.row.effect;
    if (name)
      add(content.effects, "effect", piece.path, name, (complain) => readEffect(name, piece.row, ownNames, complain));
    yield;
  }
  for (const { path, kind, block, isPublic } of pieces.filter((piece) => piece.kind !== "effect")) {
    if (JSON.stringify(block).length > MAX_ENTRY_LENGTH) complainer(path, block.name)("error", homebrewText.tooLong());
    else if (kind === "monster")
      add(content.monsters, kind, path, block.name, (complain) => readMonster(block, complain));
    else
      add(content.spells, kind, path, block.name, (complain) => {
        const { spell, unread = [] } = readSpell(block, complain) ?? {};
        // The spell's row in the table of effects is the GM's own account of one sentence that could not be read.
        const left = unread.slice(places.has(`effect ${thingKey(block.name)}`) ? 1 : 0);
        reportUnread(complain, homebrewText.it, left, homebrewText.wordSpell);
        return spell && compact({ ...spell, leftToDm: left.length > 0, secret: isPublic === false });
      });
    yield;
  }
  return content;
}
