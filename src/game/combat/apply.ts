import type { Board } from "../board/board.js";
import type { GameState } from "../state.js";
import type { CombatEvent } from "./schema.js";

export function withBoard(state: GameState, change: (board: Board) => Partial<Board>): GameState {
  const { fight } = state;
  return fight?.board ? { ...state, fight: { ...fight, board: { ...fight.board, ...change(fight.board) } } } : state;
}

export function applyCombatEvent(state: GameState, event: CombatEvent): GameState {
  const { fight, sheets } = state;
  switch (event.type) {
    case "paused":
      return { ...state, fight: fight && { ...fight, pause: event.pause } };
    case "counted":
      return { ...state, fight: fight && { ...fight, ...event.rounds } };
    case "declared": {
      const { sheetId, calls } = event;
      const others = fight?.declared?.filter((one) => one.sheetId !== sheetId) ?? [];
      return {
        ...state,
        fight: fight && { ...fight, declared: calls.length ? [...others, { sheetId, calls }] : others },
      };
    }
    case "ordered":
      return {
        ...state,
        sheets: sheets.map((one) => (one.id === event.sheetId ? { ...one, orders: event.orders } : one)),
      };
    case "moved":
      return withBoard(state, ({ tokens }) => ({
        tokens: tokens.map((one) => (one.sheetId === event.sheetId ? { ...one, ...event.to } : one)),
      }));
    case "areaLaid": {
      const { name, sheetId } = event.area;
      return withBoard(state, ({ areas }) => ({
        areas: [...areas.filter((one) => one.name !== name || one.sheetId !== sheetId), event.area],
      }));
    }
  }
}
