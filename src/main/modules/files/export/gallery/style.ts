/** The gallery's looks, in the fonts that the visitor has. */
export const STYLE = `
:root { color-scheme: light dark; --paper: #fbfaf8; --ink: #1c1b1a; --soft: #66625d; --fill: #ebe9e5;
  --row: clamp(110px, 19vw, 300px); --gap: clamp(3px, .55vw, 8px); --margin: clamp(3px, 3vw, 56px); }
@media (prefers-color-scheme: dark) { :root { --paper: #121212; --ink: #eeecea; --soft: #a5a19c; --fill: #222; } }
* { box-sizing: border-box; margin: 0; }
body { background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2 { font-family: "Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif; font-weight: 400; }
svg { width: 24px; height: 24px; fill: none; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
:focus-visible { outline: 2px solid currentColor; outline-offset: 2px; }

header { display: grid; align-content: end; gap: 12px; padding: clamp(48px, 9vw, 112px) 24px clamp(32px, 5vw, 64px); text-align: center; }
header h1 { font-size: clamp(32px, 5.4vw, 68px); line-height: 1.1; text-wrap: balance; }
header p { color: var(--soft); font-size: 13px; letter-spacing: .14em; text-transform: uppercase; }
.cover { position: relative; isolation: isolate; min-height: min(72vh, 110vw); margin-bottom: var(--margin); background: #222; color: white; }
.cover img, .cover::before { position: absolute; inset: 0; width: 100%; height: 100%; }
.cover img { z-index: -2; object-fit: cover; }
.cover::before { content: ""; z-index: -1; background: linear-gradient(transparent 35%, #000000b8); }
.cover p { color: #ffffffe6; }

ul { display: flex; flex-wrap: wrap; gap: var(--gap); padding: 0 var(--margin); list-style: none; }
ul::after { content: ""; flex: 100000; }
li { flex: calc(var(--aspect) * 100) 1 calc(var(--aspect) * var(--row)); min-width: 0; }
li a { position: relative; display: block; aspect-ratio: var(--aspect); max-height: calc(var(--row) * 2); width: 100%; overflow: hidden; background: var(--fill); color: var(--ink); }
li img { position: absolute; width: 100%; height: 100%; object-fit: cover; }
.title, .length { position: absolute; color: white; font-size: 13px; }
.title { inset: auto 0 0; padding: 36px 14px 10px; background: linear-gradient(transparent, #000000b0); opacity: 0;
  overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
li a:hover .title, li a:focus-visible .title { opacity: 1; }
.length { top: 8px; right: 8px; display: flex; align-items: center; gap: 3px; padding: 2px 9px 2px 5px; border-radius: 12px; background: #000000a8; }
.length svg { width: 14px; height: 14px; fill: currentColor; }
footer { padding: 48px 24px; color: var(--soft); font-size: 13px; text-align: center; }

html:has(dialog[open]) { overflow: hidden; }
dialog { width: 100%; max-width: none; height: 100%; max-height: none; padding: 0; border: 0; background: #0d0d0d; color: #eeecea; }
dialog[open] { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); }
dialog :is(a, button):not([hidden]) { display: grid; place-items: center; width: 44px; height: 44px; padding: 0; border: 0; border-radius: 50%;
  background: #0d0d0d80; color: #cfccc8; cursor: pointer; outline-offset: -2px; }
dialog :is(a, button):hover { background: #333; color: white; }
.bar { display: flex; align-items: center; padding: 6px 10px 6px 20px; }
#position { flex: 1; color: #a5a19c; font-size: 13px; font-variant-numeric: tabular-nums; }
#stage { padding: 0 clamp(0px, 10vw - 48px, 68px); }
#stage > * { display: block; width: 100%; height: 100%; object-fit: contain; }
#previous, #next { position: absolute; top: calc(50% - 22px); }
#previous { left: 10px; }
#next { right: 10px; }
#about { justify-self: center; max-width: 760px; min-height: 88px; max-height: 30vh; padding: 14px 20px; overflow: auto; text-align: center; }
#about h2 { font-size: 20px; line-height: 1.3; }
#about p { color: #cfccc8; white-space: pre-line; }
#about small { color: #a5a19c; font-size: 13px; }
@media (hover: none) { #previous, #next { opacity: .6; } }

@media (prefers-reduced-motion: no-preference) {
  li img { transition: scale .6s ease-out; }
  li a:hover img { scale: 1.025; }
  .title { transition: opacity .25s; }
  dialog[open], #stage > * { animation: appear .25s ease-out; }
  @keyframes appear { from { opacity: 0; } }
}
`;
