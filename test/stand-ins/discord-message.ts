/** A message as Discord keeps it, with what tests want to know of it. */
export class FakeMessage {
  content = "";
  embeds = [];
  components = [];
  attachments = [];
  mentions = [];
  mention_roles = [];
  type = 0;
  flags = 0;
  timestamp = new Date().toISOString();
  /** Its text after each write. */
  history = [];
  reacted = [];

  constructor(fields) {
    Object.assign(this, fields);
  }

  /** The text of its embeds as it reads on screen, without Markdown's marks. */
  get card() {
    const markdown = this.embeds.flatMap(({ title, description }) => [title, description].filter(Boolean)).join("\n");
    return markdown.replace(/\\(.)|\*\*|`/g, "$1");
  }

  get text() {
    return [this.content, this.card].filter(Boolean).join("\n");
  }

  /** An entry of a menu counts as a button, and has its menu's `custom_id` and a `value`. */
  get buttons() {
    return this.components
      .flatMap((row) => row.components)
      .flatMap((part) => part.options?.map((option) => ({ ...option, custom_id: part.custom_id })) ?? part);
  }

  toJSON() {
    const { history, reacted, privateTo, pinged, deleted, changedAt, ...sent } = this;
    return { ...sent, attachments: this.attachments.map(({ data, ...file }) => file) };
  }
}
