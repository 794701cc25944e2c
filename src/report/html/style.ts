import { Markup } from "./markup.js";

export const STYLE = new Markup(`
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2230; --faint: #5d6678; --line: #dfe3ea;
  --good: #157347; --warn: #8a5a00; --error: #bd2a2a; --core: #3558c8 }
@media screen and (prefers-color-scheme: dark) { :root { --page: #12151c; --card: #1b202a; --text: #e5e9f0; --faint: #9ba5b7;
  --line: #303746; --good: #56c98c; --warn: #e8b44c; --error: #ff8f8f; --core: #8fadff } }
* { box-sizing: border-box }
body { margin: 0 auto; padding: clamp(12px, 4vw, 40px); max-width: 1000px; background: var(--page); color: var(--text);
  font: 15px/1.55 system-ui, "Segoe UI", Inter, sans-serif; overflow-wrap: anywhere }
code, pre, .patch { font: 13px/1.6 ui-monospace, Menlo, Consolas, monospace }
h1 { margin: 0 0 4px; font-size: 30px; line-height: 1.2 } h2 { margin: 0 0 10px; font-size: 19px } h3 { margin: 24px 0 6px; font-size: 15px }
h3 .faint { margin-left: 4px; font-weight: 400 } h3 code { font-weight: inherit } p { margin: 6px 0 } header p, h3 + p { margin-top: 0 }
.kicker { color: var(--faint); font-size: 12px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
.faint { color: var(--faint) } .good { color: var(--good) } .warn { color: var(--warn) } .error, .block { color: var(--error) } .core { color: var(--core) }
.is-good { --tone: var(--good) } .is-warn { --tone: var(--warn) } .is-error { --tone: var(--error) }
:focus-visible { outline: 2px solid var(--core); outline-offset: 2px; border-radius: 4px } section:focus-visible { outline: none }
nav { font-size: 14px; display: flex; flex-wrap: wrap; gap: 0 20px; margin: 10px 0 } nav a { padding: 4px 0; color: var(--core); text-underline-offset: 3px }
section { margin-bottom: 16px; padding: clamp(14px, 3vw, 24px); background: var(--card); border: 1px solid var(--line); border-radius: 12px; scroll-margin: 12px }
footer { font-size: 13px }

#health { border-top: 4px solid var(--tone) }
.verdict { display: flex; gap: 12px; font-size: clamp(17px, 3vw, 21px); line-height: 1.45 } .verdict b { color: var(--tone) }
.mark { flex: none; width: 30px; height: 30px; border-radius: 50%; background: var(--tone); color: var(--card); font: 700 16px/30px sans-serif; text-align: center }
.serious { margin: 0; padding-left: 22px } .serious ::marker { color: var(--error) }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(45%, 220px), 1fr)); gap: 10px 16px; margin: 0; font-size: 14px }
dt { color: var(--faint); font-size: 13px } dd { margin: 0; padding-left: 16px } dd .dot { margin-left: -16px }
.dot { display: inline-block; width: 8px; height: 8px; margin: 0 8px 1px 0; border-radius: 50%; background: currentColor }
.tag { margin-left: 4px; padding: 1px 8px; border-radius: 10px; background: color-mix(in srgb, currentColor 10%, transparent); font-size: 12px; font-weight: 500; white-space: nowrap }
pre { margin: 6px 0; padding: 6px 10px; background: var(--page); border-radius: 6px; white-space: pre-wrap }
.command { padding: 10px 14px; border: 1px solid var(--line); user-select: all; -webkit-user-select: all } #first > .command { border-left: 4px solid var(--tone) }
mark { background: color-mix(in srgb, var(--warn) 22%, transparent); color: inherit }

summary { position: relative; padding: 6px 0 6px 18px; list-style: none; cursor: pointer } summary::-webkit-details-marker { display: none }
summary::before { content: ""; position: absolute; left: 2px; top: 14px; width: 6px; height: 6px; border: solid var(--faint); border-width: 0 2px 2px 0; rotate: -45deg }
details[open] > summary::before { top: 13px; rotate: 45deg } .more > summary { color: var(--core); font: 14px/1.55 system-ui, Inter, sans-serif }
.step, .rule, .change, .day { border-top: 1px solid var(--line) }
:is(.step, .rule, .change, .day, .folder) > :not(summary) { margin-left: 18px } :is(.step, .rule, .change)[open] { padding-bottom: 6px }
.rule > summary .faint { margin-left: 6px; font-size: 14px } .finding { margin-block: 4px 12px } .finding p { margin: 2px 0 }
:is(.change, .day) > summary { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0 12px } .about, .preview { grid-column: 1 / -1; font-size: 13px }
.preview { overflow: hidden; text-overflow: ellipsis; white-space: nowrap } [open] > summary > .preview { display: none }
.totals { font-size: 14px; font-variant-numeric: tabular-nums } summary > .totals { max-width: 40vw; text-align: right }
.patch { margin-bottom: 6px; border: 1px solid var(--line); border-radius: 6px; overflow: hidden } .patch p, .patch summary { margin: 0 8px; font-size: 13px }
ins, del { display: block; padding: 1px 10px 1px 26px; text-decoration: none; white-space: pre-wrap }
ins { background: color-mix(in srgb, var(--good) 11%, transparent) } del { background: color-mix(in srgb, var(--error) 10%, transparent) }
:is(ins, del)::before { float: left; margin-left: -16px } ins::before { content: "+"; color: var(--good) } del::before { content: "−"; color: var(--error) }

.cap { margin: 12px 0 } .cap b { font-size: 19px } .cut { padding-left: 12px; border-left: 3px solid var(--error) } .cut b { color: var(--error) }
.bar { display: block; height: 10px; background: var(--line); border-radius: 5px; overflow: hidden } .bar span { display: block; height: 100%; background: currentColor }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)); gap: 0 40px } .columns h3 { margin-top: 12px }
p.size { display: grid; grid-template-columns: 1fr auto 56px; gap: 12px; align-items: center; margin: 0; padding-block: 3px; font-variant-numeric: tabular-nums } .size .bar { height: 6px }
figure { margin: 0 } .chart { display: block; width: 100%; height: 150px; margin: 30px 0 32px } .chart, .chart svg { overflow: visible }
.chart text { fill: var(--faint); font-size: 12px } .chart circle { fill: var(--core) } .chart path { fill: none; vector-effect: non-scaling-stroke }
.chart .size { stroke: var(--core); stroke-width: 2 } .chart .area { fill: var(--core); opacity: .1 } .chart .grid { stroke: var(--line) }
.chart .limit { stroke: var(--error); stroke-dasharray: 5 4 } .spurt { fill: var(--warn); opacity: .16 }
.note { padding: 2px 0 2px 18px } .why { font-size: 13px } .tree summary { padding-block: 2px } .tree summary::before, .tree details[open] > summary::before { top: 10px }

article { content-visibility: auto; font-size: 14px } article h3 { padding-top: 10px; border-top: 1px solid var(--line); margin: 10px 0 4px }
article :is(p, h4) { margin: 3px 0; padding-left: 120px; white-space: pre-wrap } article h4 { margin-top: 10px } .was { color: var(--faint) } .was b { color: var(--warn); font-weight: 500 }
.when { float: left; margin-left: -120px; color: var(--faint); font-size: 13px; font-variant-numeric: tabular-nums }
@media (max-width: 600px) { .kicker { display: none } nav { flex-wrap: nowrap; overflow-x: auto; white-space: nowrap } .serious { font-size: 14px; line-height: 1.35 }
  article :is(p, h4) { padding-left: 0 } .when { margin: 1px 8px 0 0 } }
ins mark { background: color-mix(in srgb, var(--good) 30%, transparent) } del mark { background: color-mix(in srgb, var(--error) 26%, transparent) }

@media print {
  article { content-visibility: visible }
  body { padding: 0; max-width: none; background: none; font-size: 13px; print-color-adjust: exact; -webkit-print-color-adjust: exact }
  nav, .preview, .more > summary, summary::before { display: none }
  section { padding: 12px 0; border-width: 1px 0 0; border-radius: 0 }
  details::details-content { display: block; content-visibility: visible }
  h2, h3, summary { break-after: avoid } figure, .finding, .command, .cap { break-inside: avoid }
}
`);
