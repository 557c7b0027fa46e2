/** The host's rules are important because a page's own rules would otherwise win over them. */
export const styles = /* css */ `
:host {
  all: initial !important;
  position: absolute !important;
  inset: 0 !important;
  z-index: 10 !important;
  container-type: size !important;
  pointer-events: none !important;
}
* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-width: thin; scrollbar-color: #ffffff30 transparent; }
[hidden], p:empty { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

aside {
  --text: #e8ebf2; --dim: #9ba5b8; --line: #ffffff1a; --well: #ffffff0d; --accent: #8ab4ff; --bad: #ff9494;
  --mono: 11px/1.5 ui-monospace, 'SF Mono', Menlo, Consolas, monospace;
  position: absolute; top: 8px; right: 8px; width: 360px; max-height: calc(100% - 16px);
  display: flex; flex-direction: column; overflow: hidden auto;
  border: 1px solid var(--line); border-radius: 10px; background: #14171f; box-shadow: 0 4px 18px #0006;
  color: var(--text); color-scheme: dark; accent-color: var(--accent); direction: ltr;
  font: 12px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; pointer-events: auto;
}
@container (max-width: 560px) {
  aside { inset: auto 0 0; width: auto; max-height: max(60%, min(100%, 220px)); border-width: 1px 0 0; border-radius: 10px 10px 0 0; }
  aside:has(.body:not([hidden])) { height: 100%; }
}
.main { --tone: #8ab4ff; }
.sim { --tone: #6fdcb0; }
.render { --tone: #d3a6ff; }
.picking { position: absolute; inset: 0; cursor: crosshair; pointer-events: auto; }

button, input, select { color: inherit; font: inherit; }
button, select, input:not([type=checkbox], [type=range]) {
  height: 24px; padding: 0 7px; border: 1px solid var(--line); border-radius: 5px; background: var(--well);
}
select { width: 100%; padding: 0 3px; }
option { background: #12151d; }
button { flex: none; cursor: pointer; }
button:hover { background: #ffffff1f; }
button:disabled { opacity: 0.4; cursor: default; }
button.primary, button[aria-pressed=true] { border-color: transparent; background: var(--accent); color: #0d1320; font-weight: 600; }
button.primary { width: 68px; }
button.primary:focus-visible { outline-offset: 1px; }
label { display: flex; align-items: center; gap: 5px; white-space: nowrap; }
h2 { margin-bottom: 5px; color: var(--dim); font-size: 10px; font-weight: 600; letter-spacing: 0.07em; text-transform: uppercase; }
h3 { font-size: 12px; font-weight: 600; overflow-wrap: anywhere; }
b { font-weight: 600; }
ol { padding: 0; list-style: none; }
ol.actions:empty::after, dl.pairs:empty::after { content: 'None'; color: var(--dim); }
code, .time, .index, .pairs dd, .actions p { font: var(--mono); }
.hint, .index { color: var(--dim); }
.time { flex: none; margin-left: auto; color: var(--dim); }
.error { color: var(--bad); }
p { overflow-wrap: anywhere; }
.bar { display: flex; align-items: center; gap: 6px; }
.badge { flex: none; width: 50px; border-radius: 4px; background: color-mix(in srgb, var(--tone) 18%, transparent); color: var(--tone); font-size: 11px; text-align: center; }

header { display: grid; gap: 6px; padding: 9px 10px 6px; }
header > .bar { flex-wrap: wrap; padding-right: 26px; }
header label { margin-left: 4px; }
.fold { position: absolute; top: 9px; right: 8px; width: 24px; padding: 0; border: 0; background: none; }
.fold::after { content: ''; display: block; width: 7px; height: 7px; margin: -3px auto 0; border: solid var(--dim); border-width: 0 2px 2px 0; rotate: 45deg; }
.fold[aria-expanded=true]::after { margin-top: 4px; rotate: 225deg; }
.rewind { display: flex; align-items: center; gap: 8px; min-height: 22px; }
.rewind input { flex: 1; }
.rewind .time { width: 56px; text-align: right; }
.notice { display: flex; gap: 8px; justify-content: space-between; max-height: 84px; overflow: auto; padding: 6px 8px; border-radius: 6px; background: #ff5c5c22; color: var(--bad); overflow-wrap: anywhere; }

.body { display: flex; flex: 1 1 auto; flex-direction: column; min-height: 90px; }
.tabs { display: flex; flex: none; padding: 0 4px; overflow-x: auto; border-bottom: 1px solid var(--line); }
.tabs button { flex: 1 0 auto; height: 28px; padding: 0 4px; border: 0; border-radius: 0; background: none; color: var(--dim); }
.tabs button:hover { color: var(--text); }
.tabs [aria-selected=true] { box-shadow: inset 0 -2px var(--accent); color: var(--text); }
.tab { display: grid; grid-template-columns: 100%; grid-auto-rows: max-content; gap: 8px; padding: 10px; overflow: hidden auto; overscroll-behavior: contain; }
section { margin-top: 3px; }

figcaption { display: flex; align-items: baseline; gap: 6px; margin-bottom: 3px; color: var(--dim); white-space: nowrap; }
figcaption b { color: var(--text); }
figcaption .hint { margin-left: auto; }
svg { display: block; width: 100%; height: 32px; border-radius: 4px; background: var(--well); }
.bars { fill: var(--tone); }
.over { fill: #ffb35c; }
.limit { stroke: #ffffff70; stroke-dasharray: 3 3; vector-effect: non-scaling-stroke; }
.tiles { display: grid; grid-template-columns: repeat(3, 1fr); gap: 4px; }
.tiles div { padding: 4px 7px; border-radius: 5px; background: var(--well); }
.tiles dt { color: var(--dim); font-size: 10px; }
.tiles dd { font-weight: 600; }
.costs li { display: flex; gap: 8px; margin-top: 2px; padding: 1px 6px; border-radius: 3px; background: linear-gradient(90deg, #6fdcb040 var(--share), transparent 0); overflow-wrap: anywhere; }
.pairs div, .actions li { padding: 3px 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.pairs div { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; }
.pairs dd { color: var(--dim); }

[type=search] { flex: 1; }
.entities { max-height: clamp(68px, 22cqh, 178px); overflow: hidden auto; border: 1px solid var(--line); border-radius: 6px; }
.entities button { display: block; width: 100%; height: 22px; overflow: hidden; border: 0; border-radius: 0; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
.entities button:not(:hover) { background: none; }
.entities button[aria-current=true] { background: #8ab4ff33; }
.entities .index { display: inline-block; min-width: 34px; }
.pager .hint { flex: 1; }
.page { width: 64px; }
.card { margin-bottom: 6px; padding: 6px 8px; border-radius: 6px; background: var(--well); }
.gone { opacity: 0.55; }
.fields { display: grid; grid-template-columns: 1fr 1fr; gap: 3px 10px; }
.fields:not(:empty) { margin-top: 4px; }
.field.wide, .field:has(.error:not([hidden])) { grid-column: 1 / -1; }
.field label { height: 22px; }
.field span { flex: none; min-width: 18px; max-width: 62%; overflow: hidden; color: var(--dim); text-overflow: ellipsis; }
.field.wide span { min-width: 82px; }
.field :is([type=text], select) { flex: 1; width: 0; height: 22px; background: #0005; font: var(--mono); }
.field [readonly] { border-color: transparent; background: none; color: var(--dim); }
.field [aria-invalid=true] { border-color: var(--bad); outline-color: var(--bad); }
`;
