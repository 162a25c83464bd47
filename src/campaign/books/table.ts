export interface Cell {
  lines: string[];
  colSpan?: number;
  rowSpan?: number;
}

/** Word allows no more than this. */
const MAX_COLUMNS = 63;
/** A longer line is prose, and no entry of a list. */
const ENTRY_LENGTH = 60;

/** Gives each row a cell in every column. A merged cell is repeated down its rows, and leaves blanks to its right. */
function gridOf(rows: Cell[][]): string[][][] {
  const grid: string[][][] = rows.map(() => []);
  for (const [at, cells] of rows.entries()) {
    let column = 0;
    for (const { lines, colSpan = 1, rowSpan = 1 } of cells) {
      while (grid[at]?.[column]) column++;
      const end = column + Math.max(1, Math.min(colSpan, MAX_COLUMNS - column));
      for (const row of grid.slice(at, at + rowSpan))
        for (let i = column; i < end; i++) row[i] = i === column ? lines : [];
    }
  }
  const length = grid.reduce((most, row) => Math.max(most, row.length), 0);
  return grid.map((row) => Array.from({ length }, (_, i) => row[i] ?? []));
}

/** Lists of one length that stand side by side are rows that their author did not rule. */
function rowsIn(cells: string[][]): string[][] {
  const [first = []] = cells;
  const isList = (lines: string[]): boolean =>
    lines.length === first.length && lines.every((line) => line.length <= ENTRY_LENGTH);
  return first.length && cells.every(isList)
    ? first.map((_, i) => cells.map((lines) => lines[i] ?? ""))
    : [cells.map((lines) => lines.join("<br>"))];
}

export function markdownTable(cells: Cell[][]): string {
  const rows = gridOf(cells).flatMap(rowsIn);
  const lines = rows.map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`);
  return lines.toSpliced(1, 0, `${"|---".repeat(rows[0]?.length ?? 1)}|`).join("\n");
}
