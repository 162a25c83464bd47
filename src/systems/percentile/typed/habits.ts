import { requireSheet } from "../../../game/action.js";
import type { TypedVerb } from "../../../game/system.js";
import { linesOf, type Text } from "../../../text/language.js";
import { percentileText } from "../../../text/percentile.js";
import { diceBotText } from "../../../text/percentile-commands.js";
import { refuse } from "../../../text/refusal.js";
import { typedText } from "../../../text/typed.js";

// People type these from habit. Each gets an answer, so that none of them costs a turn of the story.

/** "!" is no prefix here, since "!draw my gun" may be meant for the DM. */
const formOf = (names: string): RegExp => new RegExp(`^[.。](?:${names})(?![a-z])`, "i");
const answering = (names: string, says: Text): TypedVerb => ({ form: formOf(names), read: () => ({ says }) });

export const HABITS: TypedVerb[] = [
  {
    form: /^[.。!]nn(?![a-z])/i,
    seats: Boolean,
    read(name, context) {
      if (/^(?:|clr|del|reset|help)$/i.test(name)) refuse(typedText.usage(diceBotText.renaming));
      const who = requireSheet(context, "me").name;
      return name === who
        ? { says: percentileText.unchanged(who) }
        : { calls: [{ action: "edit", input: { who, name, reason: "" } }] };
    },
  },
  { form: /^[.。!](?:help(?![a-z])|[帮幫]助$)/i, read: () => ({ says: linesOf(diceBotText.list) }) },
  {
    form: formOf("find|rules?"),
    read: (query) => (query ? { command: "lookup", args: { query } } : { says: linesOf(diceBotText.list) }),
  },
  answering("ri|init", diceBotText.initiative),
  answering("jrrp", diceBotText.fortune),
  answering("log", diceBotText.log),
  answering("pc|ch|char", diceBotText.characters),
  answering(
    "bot|dismiss|ping|set|sn|ob|nnn|name|gugu|draw|deck|who|team|send|ext|master|dnd|ww?|dx|rx|rxh|rs|ek|ds|ss|buff",
    diceBotText.unknown,
  ),
];
