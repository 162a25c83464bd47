import { printParseErrorCode, visit } from "jsonc-parser";
import { causeOf } from "../../text/errors.js";
import { syntaxText } from "../../text/importing.js";
import type { Text } from "../../text/language.js";
import { partyText } from "../../text/party.js";
import { Refusal, refuse } from "../../text/refusal.js";

/** Each pattern is tried on the parser's name for the fault, a space, and the words at which it stopped. */
const CAUSES: [RegExp, Text][] = [
  [/ [，：｛｝［］【】、]/, syntaxText.fullWidth],
  [/ `/, syntaxText.fence],
  [/^InvalidSymbol (?:NaN|-?Infinity)/, syntaxText.noValue],
  [/^InvalidComment|^\w+ #/, syntaxText.comment],
  [/^Invalid(?:Escape|Unicode)/, syntaxText.backslash],
  [/^(?:UnexpectedEndOfString|InvalidCharacter)/, syntaxText.openQuote],
  [/^\w+ (?:\+|d?\d+\S*$)|^InvalidSymbol [d/]\d|Number/, syntaxText.number],
  [/^InvalidSymbol/, syntaxText.quotes],
  [/^Colon/, syntaxText.noColon],
  [/^(?:Value|PropertyName)\w+ ./, syntaxText.noValue],
];

/** Node's parser often names no place, and words its errors differently in each version. */
function refuseAtFault(text: string): void {
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number, length: number): never => {
    const fault = `${printParseErrorCode(code)} ${text.slice(offset, offset + Math.min(length, 40))}`;
    const before = text.slice(0, offset).trimEnd();
    // A comma that is missing or left over is noticed only at the next entry, often a line further on.
    const comma = /^Comma\w+ [^\]}]/.test(fault)
      ? syntaxText.noComma
      : before.endsWith(",") && /^\w+ [\]}]$/.test(fault) && syntaxText.lastComma;
    const line = (comma ? before : text.slice(0, offset)).split("\n").length;
    const cause = comma || (CAUSES.find(([pattern]) => pattern.test(fault))?.[1] ?? syntaxText.bracket);
    return refuse(partyText.notJson(syntaxText.at(line, cause)));
  };
  visit(text, { onError }, { disallowComments: true });
}

/** Parses JSON, or refuses it with the line of its first fault and the likely cause. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      refuseAtFault(text);
    } catch (found) {
      // Anything else is the second parser's stack, overflowing in a deeply nested file.
      if (found instanceof Refusal) throw found;
    }
    return refuse(partyText.notJson(causeOf(error)));
  }
}
