import { createHash } from "node:crypto";
import { plainKey } from "../base/strings.js";
import { applyEvent } from "../game/apply-event.js";
import type { Sheet, SheetId } from "../game/sheet.js";
import { EMPTY_STATE } from "../game/state.js";
import { findChoices } from "../text/choices.js";
import { type BodyOf, bodySchema, type Entry, type ToolCall } from "./entries.js";
import { addToIndex } from "./indexing.js";
import { ENTRIES_PER_SNAPSHOT, WritableLedger } from "./ledger.js";
import { noteKey } from "./notes.js";
import { Properties } from "./properties.js";
import type { Database } from "./sqlite.js";

// Format 1 knew sheets by name. Format 2 gives them ids, and stores verdicts, choices and what each tool call did.

// biome-ignore lint/suspicious/noExplicitAny: Old data is only reshaped here, and today's schemas parse the result.
type Old = any;

const EDIT_NOTE = /^\[edited their line of turn (\d+); what was booked stands\] /;
const LOOKUPS: Record<string, ToolCall["lookup"]> = { read: "file", write: "file", search: "history" };

/** Format 1 kept a character's first name for good, in its seat too, so the id is made from that. */
export const idFromName = (name: string): SheetId =>
  createHash("sha256").update(plainKey(name)).digest("base64url").slice(0, 12);

/** A stored seat holds its character's first name, and an exported one the current name. */
export function convertSeat({ character, ...seat }: Old, idOf: (name: string) => SheetId | undefined): unknown {
  return { ...seat, sheetId: character && idOf(character) };
}

type Place = Pick<Entry, "id" | "turn">;
type Claim = Place & { sheet: Pick<Sheet, "id" | "kind"> };

/** Converts entries in the order in which they were written, following which sheet each name meant at the time. */
export class Format1Converter {
  readonly #claims = new Map<string, Claim[]>();
  #place: Place = { id: 0, turn: 0 };

  /** `wasHidden` says whether a rewind hid an entry at the time when a later one was written. */
  constructor(readonly wasHidden: (earlier: Place, laterId: number) => boolean = () => false) {}

  body(old: Old, turn: number, id = 0): unknown {
    this.#place = { id, turn };
    const { wakes: startsTurn, ...body } = old;
    const speaker = body.who === undefined ? {} : this.#subject(body.who);
    switch (body.type) {
      case "said": {
        const [note, ofTurn] = (!startsTurn && EDIT_NOTE.exec(body.text)) || [];
        if (!note) return { ...body, ...speaker, type: "message", startsTurn };
        return { ...body, ...speaker, type: "edit", ofTurn: Number(ofTurn), text: body.text.slice(note.length) };
      }
      case "invoked":
        return { ...body, ...speaker, type: "skillUse" };
      case "aside":
        return { ...body, type: "engineNote", startsTurn };
      case "round":
        return { type: "toolCalls", calls: body.calls.map((call: Old) => this.#call(call, turn)) };
      case "told":
        return { ...body, type: "narration", choices: findChoices(body.text) };
      case "archived":
        return { ...body, type: "notesTaken" };
      default:
        return body.type === "event" ? { ...body, event: this.#event(body.event) } : body;
    }
  }

  #event(event: Old): unknown {
    const subject = event.who === undefined ? {} : this.#subject(event.who);
    const order = event.order?.map((one: Old) => ({ ...one, ...this.#subject(one.name) }));
    switch (event.type) {
      case "created": {
        const { name, kind, formerNames: aliases = [], draft } = event.sheet;
        const id = idFromName(kind === "monster" ? `monster\n${name}` : (aliases[0] ?? name));
        for (const one of [name, ...aliases]) this.#claim(one, { id, kind });
        const start = draft && { ...draft.start, id };
        return {
          ...event,
          byScript: true,
          sheet: { ...event.sheet, id, aliases, draft: draft && { ...draft, start } },
        };
      }
      case "renamed":
        this.#claim(event.name, this.#holderOf(event.who));
        return { ...event, ...subject, byScript: true };
      case "rolled": {
        const { who, dc, roll, attack } = event;
        const success = attack ? attack.outcome !== "miss" : roll.total >= dc;
        const verdict = dc === undefined ? undefined : { success };
        const targeted = attack && { ...attack, targetId: this.#subject(attack.target).sheetId };
        return { ...event, sheetId: this.idIfAny(who), verdict, attack: targeted };
      }
      case "rested":
        return { ...event, ...subject, beganIn: event.night };
      case "fightBegan":
        return { ...event, ...this.#subject(event.first), order };
      case "joinedFight":
        return { ...event, combatant: { ...event.combatant, ...this.#subject(event.combatant.name) } };
      case "turnPassed":
        return {
          ...event,
          ...this.#subject(event.to),
          ended: event.ended.map((one: Old) => this.#subject(one).sheetId),
        };
      case "requested":
      case "answered":
        return { ...event, request: this.#request(event.request) };
      case "checkAsked":
      case "checkClosed":
        return { ...event, check: { ...event.check, ...this.#subject(event.check.who) } };
      default:
        return { ...event, ...subject, order, otherId: this.idIfAny(event.other) };
    }
  }

  #request({ owner, me, steps, changes, ...request }: Old): unknown {
    const idsIn = (input: Old): [string, SheetId | undefined][] =>
      ["who", "from", "to", "target"].map((key) => [key, this.idIfAny(input[key])]);
    return {
      ...request,
      owner: owner && this.#subject(owner),
      steps: steps.map((step: Old) => ({
        ...step,
        me: me && this.#subject(me).sheetId,
        sheetIds: Object.fromEntries(idsIn(step.input).filter(([, id]) => id)),
      })),
      // These were only proposed, so a rename among them claims no name.
      changes: changes.map((one: Old) => ({ ...one, ...this.#subject(one.who), otherId: this.idIfAny(one.other) })),
    };
  }

  #call(call: Old, turn: number): unknown {
    const { name, input } = call;
    const skill = name === "skill" && {
      name: plainKey(String(input.name)).replace(/^\//, ""),
      arguments: String(input.arguments ?? "").trim(),
      sheetId: this.idIfAny(input.who),
    };
    const key = name === "remember" ? noteKey(turn, String(input.about), String(input.note)) : undefined;
    return {
      ...call,
      skill: skill || undefined,
      noteKey: key,
      lookup: Object.hasOwn(LOOKUPS, name) ? LOOKUPS[name] : undefined,
    };
  }

  #claim(name: string, sheet: Claim["sheet"] | undefined): void {
    const claims = this.#claims.get(plainKey(name)) ?? [];
    if (sheet) this.#claims.set(plainKey(name), [...claims, { ...this.#place, sheet }]);
  }

  /** In format 1, a character kept every name that it ever had, and a monster's name passed to the next one. */
  #holderOf(name: string): Claim["sheet"] | undefined {
    const claims = this.#claims.get(plainKey(name)) ?? [];
    const stood = (claim: Claim): boolean => !this.wasHidden(claim, this.#place.id);
    return (claims.find((claim) => claim.sheet.kind === "character" && stood(claim)) ?? claims.findLast(stood))?.sheet;
  }

  idIfAny(name: unknown): SheetId | undefined {
    return typeof name === "string" ? this.#holderOf(name)?.id : undefined;
  }

  #subject(who: string): { sheetId: SheetId; who: string } {
    return { sheetId: this.idIfAny(who) ?? idFromName(who), who };
  }
}

/** Overwrites an edited message, which format 1 never did. With no ref, as in an export, only one message may match. */
export function applyFormat1Edit(
  ledger: WritableLedger,
  { user, ofTurn, text }: BodyOf<"edit">,
  ref?: string | null,
): void {
  const theirs = "turn = ? AND type = 'message' AND whisper IS NULL AND body ->> 'user' = ?";
  const [message, another] = ledger
    .selectIncludingRewound<BodyOf<"message">>(theirs, ofTurn, user)
    .filter((entry) => !ref || ref.startsWith(`${entry.ref}@`));
  if (message?.body.text && !another) ledger.overwrite(message, { ...message.body, text });
}

/** A cut was in force from its making until the undo that starts where it ends. */
function hiddenByCuts(db: Database): Format1Converter["wasHidden"] {
  const cuts = db.all<Record<"after" | "through" | "turn" | "until", number>>(
    `SELECT after_id AS after, through_id AS through, to_turn AS turn, iif(active, 1e15, (
      SELECT min(through_id) FROM cut AS undo
      WHERE undo.id > cut.id AND undo.after_id = cut.through_id AND undo.to_turn = cut.to_turn)) AS until FROM cut`,
  );
  return ({ id, turn }, now) =>
    cuts.some((cut) => cut.through < now && now <= cut.until && cut.after < id && id <= cut.through && turn > cut.turn);
}

/** Rewrites a database in place. Entries keep their ids, which cuts and waiting buttons refer to. */
export function convertFormat1(db: Database): void {
  const ledger = new WritableLedger(db);
  if (!ledger.begun) return;
  const converter = new Format1Converter(hiddenByCuts(db));
  const page = `SELECT id, turn, whisper, ref, body, EXISTS (SELECT 1 FROM live WHERE live.id = entry.id) AS isLive
    FROM entry WHERE id > ? AND id <= ? ORDER BY id`;
  type Row = Omit<Entry, "body"> & { body: string; isLive: number };
  let state = EMPTY_STATE;
  for (let after = 0; after < ledger.head; after += ENTRIES_PER_SNAPSHOT) {
    const through = Math.min(after + ENTRIES_PER_SNAPSHOT, ledger.head);
    for (const { id, turn, whisper, ref, isLive, ...row } of db.all<Row>(page, after, through)) {
      const body = bodySchema.parse(converter.body(JSON.parse(row.body), turn, id));
      db.run("UPDATE entry SET type = ?, body = ? WHERE id = ?", body.type, JSON.stringify(body), id);
      if (isLive && !whisper && body.type === "event") state = applyEvent(state, body.event);
      addToIndex(db, { id, turn, whisper, body });
      if (body.type === "edit" && ref) applyFormat1Edit(ledger, body, ref);
    }
    ledger.snapshot(through, state);
  }
  ledger.refold(ledger.head + 1);
  for (const { user, body } of db.all<{ user: string; body: string }>("SELECT * FROM seat"))
    db.run("UPDATE seat SET body = ? WHERE user = ?", JSON.stringify(convertSeat(JSON.parse(body), idFromName)), user);
  const retired = db.get<{ body: string }>("SELECT body FROM property WHERE name = 'retired'");
  if (retired) new Properties(db).set("retired", JSON.parse(retired.body).map(idFromName));
}
