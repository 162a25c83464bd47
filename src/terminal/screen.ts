import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import type { ChannelAdapter, Page } from "../delivery/channel.js";
import type { Button, Post } from "../delivery/post.js";
import type { Text } from "../text/language.js";
import { plain } from "../text/rich.js";
import { terminalText } from "../text/terminal.js";
import type { Keyboard } from "./keyboard.js";
import { NumberedButtons } from "./numbered-buttons.js";
import type { Painter } from "./paint.js";

const SPINNER = ["·  ", "·· ", "···", " ··", "  ·", "   "];
const SPIN_MS = 200;
const BUTTON_COLOURS = { consent: "green", primary: "blue", danger: "red", plain: "cyan" } as const;

const isChoice = ({ control }: Button): boolean => control === "choice";

/** Leaves out of a post what its earlier version has printed. A card with a title is read whole, or not at all. */
function newsIn(post: Post, earlier?: Post): Post {
  if (!earlier) return post;
  if (post.prose) return post.prose === earlier.prose ? {} : post;
  const cards = (post.cards ?? []).flatMap((card, place) => {
    const old = earlier.cards?.[place];
    if (card.title) return isDeepStrictEqual(card, old) ? [] : card;
    const printed = old?.lines.map(plain) ?? [];
    const lines = card.lines.filter((line) => {
      const at = printed.indexOf(plain(line));
      // Two misses may read the same, so each printed line accounts for only one.
      if (at >= 0) printed.splice(at, 1);
      return at < 0;
    });
    return lines.length ? { ...card, lines } : [];
  });
  return { cards };
}

/** Shows posts. Printed text is permanent, so a preview appears only in the transient rows, and never in a pipe. */
export class Screen {
  readonly buttons = new NumberedButtons();
  /** Remembers how recent messages looked, so that an edit prints only what is new. */
  readonly #printed = new LRUCache<string, Post>({ max: 500 });
  #preview?: { id: string; post: Post };
  #lastBoard = "";
  #thinkingCount = 0;
  #frame = 0;
  #spinner?: NodeJS.Timeout;

  constructor(
    readonly keyboard: Keyboard,
    readonly painter: Painter,
    readonly t: (text: Text) => string,
  ) {}

  /** Returns a channel's adapter. While the players are in another branch, its posts are dropped unseen. */
  adapter(isCurrent: () => boolean): ChannelAdapter {
    return {
      printsOnce: true,
      pages: (post, optional = false): Page[] => {
        const edit = async (id: string, isNew = false): Promise<void> => {
          if (isCurrent()) this.#show(id, post, optional, isNew);
        };
        const send = async (): Promise<string> => {
          const id = randomUUID();
          await edit(id, true);
          return id;
        };
        return [{ fingerprint: `${optional}${JSON.stringify(post)}`, send, edit }];
      },
      remove: async (id) => {
        this.buttons.set(id, []);
        this.#dropPreview(id);
      },
      find: async () => [],
      hasRoom: () => true,
      thinking: () => this.thinking(),
      acknowledge: () => this.remark(terminalText.heard),
    };
  }

  /** Prints a post that is outside the channel, and so never edited. Its buttons work once, unless `lasting`. */
  print(post: Post, { lasting = false } = {}): void {
    // Whoever asks for the map gets it, changed or not.
    if (post.map) this.#lastBoard = "";
    this.#print(randomUUID(), post, !lasting);
  }

  remark(text: Text): void {
    this.keyboard.print([...this.painter.aside(this.t(text)), ""]);
  }

  thinking(): () => void {
    if (!this.keyboard.interactive) return () => undefined;
    this.#thinkingCount++;
    this.#spinner ??= setInterval(() => {
      this.#frame++;
      this.#drawTransient();
    }, SPIN_MS).unref();
    this.#drawTransient();
    return () => {
      if (!--this.#thinkingCount) {
        clearInterval(this.#spinner);
        this.#spinner = undefined;
      }
      this.#drawTransient();
    };
  }

  #show(id: string, post: Post, optional: boolean, isNew: boolean): void {
    if (optional && post.prose && (isNew || this.#preview?.id === id)) {
      this.#preview = { id, post };
      this.#drawTransient();
    } else if (optional && !isNew) {
      // The edited message has scrolled by, so only its buttons matter now.
      this.buttons.set(id, post.buttons?.filter((button) => !isChoice(button)) ?? []);
    } else {
      this.#dropPreview(id);
      this.#print(id, post, false);
    }
  }

  #print(id: string, post: Post, once: boolean): void {
    const { buttons = [], prose = "" } = post;
    const choices = buttons.filter(isChoice);
    const others = buttons.filter((button) => !isChoice(button));
    const numbered = choices.every(
      ({ label }, i) => prose.includes(label) && new RegExp(`^\\W*${i + 1}[.)、]`, "m").test(prose),
    );
    const earlier = this.#printed.get(id);
    this.#printed.set(id, post);
    const body = this.painter.post(newsIn(post, earlier));
    const offered = this.buttons.set(id, others, once).map(({ number, button }) => this.#button(number, button));
    const listed = numbered || !body.length ? [] : choices.map((one, i) => this.#button(i + 1, one));
    const rows = [...body, ...this.#changedBoard(post), ...listed, ...offered];
    if (rows.length) this.keyboard.print([...rows, ""]);
  }

  #changedBoard({ map }: Post): string[] {
    const board = map ? this.painter.map(map, this.t) : [];
    if (!map || board.join("\n") === this.#lastBoard) return [];
    this.#lastBoard = board.join("\n");
    return board;
  }

  #button(number: number, { label, style }: Button): string {
    return `  ${this.painter.words(`[${number}]`, BUTTON_COLOURS[style ?? "plain"])} ${this.painter.words(label)}`;
  }

  #dropPreview(id: string): void {
    if (this.#preview?.id !== id) return;
    this.#preview = undefined;
    this.#drawTransient();
  }

  #drawTransient(): void {
    if (!this.keyboard.interactive) return;
    const sign = `${SPINNER[this.#frame % SPINNER.length]} ${this.t(terminalText.thinking)}`;
    this.keyboard.showTransient([
      ...(this.#preview ? this.painter.post(this.#preview.post) : []),
      ...(this.#thinkingCount ? [this.painter.words(sign, "dim")] : []),
    ]);
  }
}
