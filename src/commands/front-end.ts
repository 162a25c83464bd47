import type { Answer, Post } from "../delivery/post.js";
import type { Member } from "../store/seats.js";
import type { Standing } from "../table/gms.js";
import type { Locale, Text } from "../text/language.js";

export interface Person extends Member, Standing {
  /** A host owns the application, and so pays for the model. */
  host: boolean;
}

export const MAX_FIELD_LENGTH = 4000;

export interface Form {
  title: string;
  /** This control receives the fields as its arguments. */
  control: string;
  subject?: string;
  fields: { name: string; label: string; value?: string; long?: boolean; optional?: boolean }[];
}

export interface NewChannel {
  channel: string;
  /** Lets these users in, if it is private. */
  invite(users: string[]): Promise<void>;
  /** Puts the channel away, for when the fork could not be made. */
  discard(): Promise<void>;
}

/** A caller ran a command or pressed a button, and is answered through these methods. */
export interface Caller {
  person: Person;
  server: string;
  channel: string;
  channelName: string;
  locale: Locale;
  /** The host's `answerLate` takes this. */
  token?: string;
  /** Says why the channel cannot hold a game, if it cannot. */
  obstacle?: Text;
  /** An answer's files may have at most this many bytes. */
  fileLimit: number;
  /** Answers them alone. After a button on a private answer, it replaces that answer. */
  tell(answer: Answer): Promise<void>;
  /** Shows a post's first page to all as the answer. Returns its id, or nothing if it is too late for that. */
  publish(post: Post): Promise<string | undefined>;
  /** Opens a form. It must be the first answer and cannot be deferred, so its handler sets `catchUp: "never"`. */
  ask(form: Form): Promise<void>;
  /** Takes away the private menu whose button they pressed, if that is what they did. */
  dismiss?(): void;
  /** Shows them at once that an answer is on its way. */
  working(): Promise<void>;
  /** Shows them how far slow work has got, in the place that its answer will take. Call `working` first. */
  progress?(post: Post): void;
  openBranch(name: string): Promise<NewChannel>;
  /** Shows a post in their private thread, where a message is a whisper, and returns its id. Not every channel can have one. */
  openWhisperThread?(name: string, post: Post): Promise<string>;
}
