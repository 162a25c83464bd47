import { Database, Sqlite } from "./sqlite.js";
import { foldCase, spaceOutLetters } from "./terms.js";

const HEADING_WEIGHT = 3;

const SCHEMA = `
  PRAGMA journal_mode = OFF;
  PRAGMA cache_size = -512;
  CREATE TABLE passage (id INTEGER PRIMARY KEY, file TEXT NOT NULL, path TEXT NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL);
  CREATE INDEX passage_by_file ON passage (file);
  CREATE VIRTUAL TABLE words USING fts5(title, body, content = '', contentless_delete = 1);`;

export interface Passage {
  path: string;
  heading: string;
  text: string;
}

const searchable = (text: string): string => spaceOutLetters(foldCase(text));

/** Indexes passages in a temporary database. SQLite keeps half a megabyte of it in memory, and deletes the rest itself. */
export class ReferenceIndex {
  readonly #db = new Database(new Sqlite(""));

  constructor() {
    this.#db.connection.exec(SCHEMA);
  }

  /** Replaces a file's passages. Words in a passage's path count as words of its heading. */
  set(file: string, passages: Passage[]): void {
    const db = this.#db;
    db.transaction(() => {
      db.run("DELETE FROM words WHERE rowid IN (SELECT id FROM passage WHERE file = ?)", file);
      db.run("DELETE FROM passage WHERE file = ?", file);
      for (const { path, heading, text } of passages) {
        const id = Number(
          db.run("INSERT INTO passage VALUES (NULL, ?, ?, ?, ?)", file, path, heading, text).lastInsertRowid,
        );
        const insert = "INSERT INTO words (rowid, title, body) VALUES (?, ?, ?)";
        db.run(insert, id, searchable(`${path.replace(/^references\//i, "")} ${heading}`), searchable(text));
      }
    });
  }

  /** Returns the best passages that have a word which begins with one of the stems. */
  search(stems: string[], limit: number): Passage[] {
    if (!stems.length) return [];
    const match = stems.map((stem) => `"${searchable(stem).replaceAll('"', '""')}"*`).join(" OR ");
    const best = `SELECT rowid AS id, bm25(words, ${HEADING_WEIGHT}, 1) AS score FROM words WHERE words MATCH ?`;
    const sql = `SELECT path, heading, text FROM (${best} ORDER BY score, id LIMIT ?) JOIN passage USING (id)`;
    return this.#db.all(`${sql} ORDER BY score, id`, match, limit);
  }

  close(): void {
    this.#db.close();
  }
}
