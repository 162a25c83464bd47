import {
  type APIInteraction,
  type APIMessage,
  ComponentType,
  InteractionType,
  MessageFlags,
  type RawFile,
  type REST,
  RESTJSONErrorCodes,
  InteractionResponseType as Response,
  Routes,
  TextInputStyle,
} from "discord.js";
import { inBackground } from "../base/log.js";
import { SerialQueue } from "../base/serial.js";
import { clip } from "../base/strings.js";
import { controlId } from "../commands/dispatch.js";
import type { Form } from "../commands/front-end.js";
import type { Answer, Post } from "../delivery/post.js";
import { discordText } from "../text/discord.js";
import { refuse } from "../text/refusal.js";
import { isRefused, withRetries } from "./api.js";
import { mapFile, showsMap, type Upload, writeWithMap } from "./picture.js";
import { type Payload, renderPost } from "./render.js";

/** Discord drops an interaction after three seconds, counted from before it reached us. */
const DEFER_AFTER_MS = 1200;

/** Answers one interaction, and acknowledges it once and in time, whatever its handler does. */
export class Responder {
  #state: "new" | "deferred" | "answered" = "new";
  readonly #queue = new SerialQueue();
  readonly #deferral?: NodeJS.Timeout;

  constructor(
    readonly rest: REST,
    readonly interaction: APIInteraction,
  ) {
    if (interaction.type !== InteractionType.ApplicationCommandAutocomplete)
      this.#deferral = setTimeout(() => inBackground("deferring", this.working()), DEFER_AFTER_MS);
  }

  /** A button on a private answer is answered by replacing that answer. */
  get #replaces(): boolean {
    const { type, message } = this.interaction;
    return type === InteractionType.MessageComponent && Boolean((message.flags ?? 0) & MessageFlags.Ephemeral);
  }

  working(): Promise<void> {
    return this.#queue.run(async () => {
      if (this.#state !== "new") return;
      this.#state = "deferred";
      await this.#acknowledge(
        this.#replaces
          ? { type: Response.DeferredMessageUpdate }
          : { type: Response.DeferredChannelMessageWithSource, data: { flags: MessageFlags.Ephemeral } },
      );
    });
  }

  /** The answer stays deferred, so the real one replaces this. */
  progress(post: Post): void {
    const { application_id, token } = this.interaction;
    const show = async (): Promise<unknown> =>
      this.#state === "deferred" && answerLate(this.rest, application_id, token, post);
    inBackground("showing progress", this.#queue.run(show));
  }

  /** It is not waited for, so that it holds up no dice. */
  dismiss(): void {
    const { application_id, token } = this.interaction;
    if (!this.#replaces) return;
    const acknowledged = this.#queue.run(async () => {
      const isNew = this.#state === "new";
      this.#state = "answered";
      if (isNew) await this.#acknowledge({ type: Response.DeferredMessageUpdate });
    });
    const remove = (): Promise<unknown> =>
      this.rest.delete(Routes.webhookMessage(application_id, token), { auth: false });
    inBackground("closing a menu", acknowledged.then(remove));
  }

  async tell(answer: Answer): Promise<void> {
    // The map is drawn outside the queue, so that a slow drawing cannot hold up the acknowledgement.
    const picture = answer.map && (await mapFile(answer));
    return this.#queue.run(async () => {
      const pages = renderPost(answer);
      for (const page of pages) await this.#tellPage(page, page === pages.at(-1) ? answer.files : undefined, picture);
    });
  }

  async publish(post: Post): Promise<string | undefined> {
    const picture = post.map && (await mapFile(post));
    return this.#queue.run(async () => {
      if (this.#state !== "new") return undefined;
      this.#state = "answered";
      const [page] = renderPost(post);
      const message =
        page &&
        (await this.#write({ body: page }, picture, ({ body, files }) =>
          this.#acknowledge({ type: Response.ChannelMessageWithSource, data: body }, files),
        ));
      return message?.id;
    });
  }

  ask(form: Form): Promise<void> {
    const components = form.fields.map(({ name, label, value, long, optional }) => ({
      type: ComponentType.Label,
      label: clip(label, 45),
      component: {
        type: ComponentType.TextInput,
        custom_id: name,
        value: value || undefined,
        required: !optional,
        style: long ? TextInputStyle.Paragraph : TextInputStyle.Short,
      },
    }));
    return this.#queue.run(async () => {
      if (this.#state !== "new") refuse(discordText.tooLateForForm);
      this.#state = "answered";
      await this.#acknowledge({
        type: Response.Modal,
        data: { custom_id: controlId(form), title: clip(form.title, 45), components },
      });
    });
  }

  async offer(choices: { name: string; value: string | number }[]): Promise<void> {
    const { id, token } = this.interaction;
    await this.rest.post(Routes.interactionCallback(id, token), {
      auth: false,
      body: { type: Response.ApplicationCommandAutocompleteResult, data: { choices } },
    });
  }

  /** Closes an interaction whose handler said nothing to the caller. */
  finish(done: Post): Promise<void> {
    clearTimeout(this.#deferral);
    return this.#queue.run(async () => {
      const [page] = renderPost(done);
      if (this.#state === "new" && this.interaction.type === InteractionType.MessageComponent)
        await this.#acknowledge({ type: Response.DeferredMessageUpdate });
      else if (this.#state !== "answered" && page) await this.#tellPage(page);
    });
  }

  async #tellPage(page: Payload, attached?: RawFile[], picture?: RawFile): Promise<void> {
    const { application_id, token } = this.interaction;
    const state = this.#state;
    this.#state = "answered";
    await this.#write({ body: page, files: attached }, picture, ({ body, files }) => {
      const hidden = { ...body, flags: body.flags | MessageFlags.Ephemeral };
      if (state === "new")
        return this.#acknowledge(
          this.#replaces
            ? { type: Response.UpdateMessage, data: body }
            : { type: Response.ChannelMessageWithSource, data: hidden },
          files,
        );
      return withRetries(() =>
        state === "deferred"
          ? this.rest.patch(Routes.webhookMessage(application_id, token), { auth: false, body, files })
          : this.rest.post(Routes.webhook(application_id, token), { auth: false, body: hidden, files }),
      );
    });
  }

  /** An answer that replaces another takes its map away, and leaves its other files. */
  #write<T>(upload: Upload, picture: RawFile | undefined, write: (upload: Upload) => Promise<T>): Promise<T> {
    if (showsMap(upload.body)) return writeWithMap(upload, picture, write);
    const { message } = this.interaction;
    return message && showsMap(message) ? writeWithMap(upload, undefined, write) : write(upload);
  }

  #acknowledge(body: { type: Response; data?: object }, files?: RawFile[]): Promise<APIMessage | undefined> {
    const { id, application_id, token } = this.interaction;
    const query = new URLSearchParams({ with_response: "true" });
    return withRetries(async (attempt) => {
      // A failed request may have worked, and acknowledging twice is an error.
      const original = () => this.rest.get(Routes.webhookMessage(application_id, token), { auth: false });
      const earlier = attempt
        ? await original().catch((error: unknown) => (isRefused(error) ? undefined : Promise.reject(error)))
        : undefined;
      if (earlier) return earlier as APIMessage;
      const response = await this.rest
        .post(Routes.interactionCallback(id, token), { auth: false, body, files, query })
        .catch((error: unknown) => {
          // A form leaves no message by which to know that it was shown.
          const shown =
            attempt && isRefused(error) && error.code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
          return shown && body.type === Response.Modal ? {} : Promise.reject(error);
        });
      return (response as { resource?: { message?: APIMessage } }).resource?.message;
    }, 5);
  }
}

/** Replaces an interaction's private answer, and says whether Discord took it. A token lasts 15 minutes. */
export function answerLate(rest: REST, application: string, token: string, post: Post): Promise<boolean> {
  const edit = rest.patch(Routes.webhookMessage(application, token), { auth: false, body: renderPost(post)[0] });
  return edit.then(Boolean, () => false);
}
