/** The page loads nothing, so it uses only fonts that the reader already has. */
export const STYLE = `
:root {
  --paper: #faf6ed; --card: #f2ebdc; --text: #2a241d; --soft: #6b6052; --rule: #d9ceb8; --accent: #8f3a24;
  --ink0: #9a3b26; --ink1: #1f6577; --ink2: #4c6a22; --ink3: #72458f; --ink4: #875a0b; --ink5: #a03566;
  --ink: var(--soft);
  --latin: "Iowan Old Style", "Palatino Linotype", Palatino, Charter, "Bitstream Charter", Georgia, "Noto Serif";
  --serif: var(--latin), "Liberation Serif", serif;
  --sans: system-ui, sans-serif;
}
:root:lang(zh-TW) { --serif: "Songti TC", "Noto Serif CJK TC", "Noto Serif TC", var(--latin), "Microsoft JhengHei", serif; }
:root:lang(zh-CN) { --serif: "Songti SC", "Noto Serif CJK SC", "Noto Serif SC", var(--latin), "Microsoft YaHei", serif; }
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #1a1714; --card: #25211c; --text: #e7dfd0; --soft: #a89c89; --rule: #40382e; --accent: #dfa65a;
    --ink0: #ee977d; --ink1: #7cc2d3; --ink2: #aac779; --ink3: #c5a3e0; --ink4: #e2bb68; --ink5: #ec96bd;
  }
}
.ink0 { --ink: var(--ink0); } .ink1 { --ink: var(--ink1); } .ink2 { --ink: var(--ink2); }
.ink3 { --ink: var(--ink3); } .ink4 { --ink: var(--ink4); } .ink5 { --ink: var(--ink5); }

* { box-sizing: border-box; }
html { background: var(--paper); color: var(--text); font-size: clamp(106.25%, 1rem + .3vw, 118.75%); -webkit-text-size-adjust: 100%; }
body { max-width: 38rem; margin: 0 auto; padding: 0 1.1rem; font: 1rem/1.6 var(--serif); overflow-wrap: anywhere; }
body:lang(zh) { line-height: 1.85; line-break: strict; text-autospace: normal; }
h1, h2, h3 { margin: 0; font-weight: 400; line-height: 1.2; text-wrap: balance; }
p, ol, ul { margin: 0 0 .75em; }
a { color: inherit; text-decoration: none; }
a:hover, a:focus-visible { color: var(--accent); }
small, section > header p, .back, .method, footer { color: var(--soft); font: .74rem/1.6 var(--sans); }
.emblem { width: 4rem; fill: none; stroke: var(--accent); stroke-width: 1.6; stroke-linejoin: round; }

.cover { padding: clamp(3rem, 12vh, 7rem) 0 3rem; text-align: center; }
.cover p { margin: 0; color: var(--soft); font-size: .88rem; }
.cover .kicker { margin: 1.2rem 0 .7rem; color: var(--accent); font-size: .76rem; letter-spacing: .28em; text-indent: .28em; text-transform: uppercase; }
h1 { font-size: clamp(2.2rem, 9vw, 3.4rem); }
.cover .cast, .cover nav { display: flex; flex-wrap: wrap; justify-content: center; gap: .2rem 1.3rem; }
.cover .cast { margin: 1.2rem 0; font-size: 1.12rem; }
.cast bdi { color: var(--ink); }
.cover nav { margin-top: 2.4rem; border-block: 1px solid var(--rule); font-size: .92rem; }
.cover nav a { padding: .6rem 0; }

#contents h2 { margin-bottom: .8rem; font-size: 1.2rem; text-align: center; }
#contents ol { padding: 0; list-style: none; }
#contents a { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 0 .9rem; align-items: baseline; padding: .35rem 0; white-space: nowrap; }
#contents b { font-weight: 400; font-variant-numeric: tabular-nums; font-kerning: none; }
#contents span { overflow: hidden; color: var(--soft); font-size: .9rem; text-overflow: ellipsis; }
#contents span:lang(en) { font-style: italic; }
@media (max-width: 30rem) {
  #contents span { grid-area: 2 / 1 / 3 / 4; }
  #contents small { grid-column: 3; }
}

section { padding-top: 4rem; }
section > header { margin-bottom: 2rem; text-align: center; }
section > header::before { content: ""; display: block; width: .42rem; height: .42rem; margin: 0 auto 1.3rem; background: var(--accent); rotate: 45deg; }
section h2 { margin-bottom: .4rem; font-size: 1.8rem; }
.back { display: block; width: fit-content; margin: 0 auto; padding: .6rem; }
.back::before { content: "↑ "; }
@media screen {
  /* A year of play opens at once, because chapters out of sight are not laid out. */
  .chapter { content-visibility: auto; contain-intrinsic-size: auto 300rem; }
}

.turn { position: relative; margin-bottom: 1.8rem; }
.turn > a { display: flex; align-items: center; gap: .6rem; margin-bottom: .5rem; color: var(--soft); font: .66rem/1.6 var(--sans); }
.turn > a::after { content: ""; flex: 1; border-top: 1px solid var(--rule); }
.turn:target > a { color: var(--accent); font-weight: 700; }
@media screen and (min-width: 58rem) {
  .chapter { margin-inline: -4rem; padding-inline: 4rem; }
  .turn > a { position: absolute; top: .3rem; right: calc(100% + 1.2rem); white-space: nowrap; }
  .turn > a::after { content: none; }
}
.line { margin-bottom: .5rem; padding-left: .8rem; overflow: clip; border-left: 2px solid var(--ink); font-size: .94rem; white-space: pre-wrap; }
.line bdi { margin-right: .3em; color: var(--ink); font-weight: 700; }
.event { margin: 0; padding: .4rem .8rem; border-radius: .3rem; background: var(--card); color: var(--soft); font: .76rem/1.55 var(--sans); }
.event + .event { margin-top: -.4rem; padding-top: .2rem; border-radius: 0 0 .3rem .3rem; }
.event b { color: var(--text); font-weight: 600; }
.map { margin: .75rem 0; color: var(--soft); font: .76rem/1.55 var(--sans); break-inside: avoid; }
.map svg { display: block; width: 100%; margin-bottom: .4rem; overflow: hidden; }
.map p { margin: 0; }
.event + .line, .prose { margin-top: .75rem; }
.prose { font-variant-numeric: oldstyle-nums; hanging-punctuation: first; }
.prose p { text-wrap: pretty; }
.prose p:lang(zh) { text-align: justify; }
.prose em:lang(zh) { font-style: normal; text-emphasis: circle var(--soft); text-emphasis-position: under right; }
.prose > :is(ol, ul):last-child { padding-left: 1.7em; color: var(--soft); font-size: .86rem; }
.prose blockquote { margin: 0 1.5em; }
.prose blockquote:lang(en) { font-style: italic; }
.prose pre { font-size: .8rem; white-space: pre-wrap; }
.prose hr { width: 4rem; margin: 1.2rem auto; border: 0; border-top: 1px solid var(--rule); }
@supports (initial-letter: 2) {
  header + .turn .prose > p:first-child:lang(en)::first-letter { initial-letter: 2; margin-right: .35rem; color: var(--accent); }
}

.card { margin-bottom: 1rem; padding: 1.1rem 1.2rem; border-top: 2px solid var(--ink); border-radius: 0 0 .3rem .3rem; background: var(--card); font: .78rem/1.55 var(--sans); }
.card h3 { margin-bottom: .35rem; color: var(--ink); font: 1.35rem/1.25 var(--serif); }
.sheet { display: grid; gap: .15rem; padding: 0; list-style: none; }
.pair { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr)); gap: .9rem 1.8rem; align-items: start; margin-top: .9rem; }
figure { margin: 0; }
figcaption, .axis { display: flex; justify-content: space-between; gap: 1rem; }
figcaption span, .axis, .card th, .card td:last-child { color: var(--soft); font-weight: 400; }
.axis { margin: .15rem 0 0; font-size: .66rem; }
figure svg { display: block; width: 100%; height: 4.4rem; margin-top: .4rem; overflow: visible; border-bottom: 1px solid var(--rule); fill: var(--ink); }
figure path { vector-effect: non-scaling-stroke; }
.area { opacity: .16; }
.course { fill: none; stroke: var(--ink); stroke-width: 1.5; stroke-linejoin: round; }
figure rect { opacity: .75; }
.odds { stroke: var(--text); stroke-dasharray: 4 3; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .2rem 0; border-bottom: 1px solid var(--rule); text-align: left; }
.card :is(td, th[scope=col]) { font-variant-numeric: tabular-nums; text-align: right; }
.method { margin: -1rem auto 1.6rem; max-width: 28rem; text-align: center; text-wrap: balance; }

.tree { margin: 0; padding: 0; list-style: none; }
section > .tree { width: fit-content; margin: 0 auto; }
.tree .tree { margin-left: .5rem; }
.tree .tree > li { position: relative; padding: .35rem 0 0 1.4rem; border-left: 1px solid var(--soft); }
.tree .tree > li:last-child { border-color: transparent; }
.tree .tree > li::before { content: ""; position: absolute; top: 0; left: -1px; width: 1.05rem; height: calc(.35rem + .5lh); border: solid var(--soft); border-width: 0 0 1px 1px; border-bottom-left-radius: .4rem; }
.tree small, mark { margin-left: .3rem; white-space: nowrap; }
mark { padding: .1rem .5rem; border-radius: 1rem; background: var(--accent); color: var(--paper); font: .68rem var(--sans); }
footer { padding: 4.5rem 0 3rem; text-align: center; }
footer .emblem { width: 1.7rem; stroke-width: 3; }

@page { margin: 20mm; @bottom-center { content: counter(page); font: 9pt serif; } }
@media print {
  :root { --paper: #fff; --card: #f5f2ea; font-size: 11pt; print-color-adjust: exact; }
  .cover { padding-top: 60mm; break-after: page; }
  .cover nav, .back { display: none; }
  section { padding-top: 1rem; break-before: page; }
  .card, .event, footer { break-inside: avoid; }
  .turn > a, section > header { break-after: avoid; }
}
`;
