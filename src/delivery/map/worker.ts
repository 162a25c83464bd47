import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { workerTask } from "../../base/workers.js";
import type { MapView } from "../../game/board/board.js";
import { mapSvg } from "./svg.js";

/** This fills a phone's screen pixel for pixel, and bounds the time and memory that any board takes. */
const PIXELS = 720_000;

await initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));

workerTask((view: MapView): Uint8Array => {
  const { svg, width, height } = mapSvg(view);
  const renderer = new Resvg(svg, {
    fitTo: { mode: "width", value: Math.round(Math.sqrt((PIXELS * width) / height)) },
  });
  const image = renderer.render();
  try {
    return image.asPng();
  } finally {
    // WebAssembly's memory is not garbage-collected.
    image.free();
    renderer.free();
  }
});
