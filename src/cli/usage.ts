import { PROTOCOL_CHOICES } from '../app/list-protocols';

export const USAGE = `Usage:
  deliberate run QUESTION [--option TEXT]... [--file PATH[:FROM-TO]]... [--draft PATH | --revisit ADR]
      [--protocol ${PROTOCOL_CHOICES.map(({ name }) => name).join('|')}] [--web-search]
      [--rounds N]                             court
      [--preset NAME] [--deep] [--all-fresh]   debate
      [--task ID]                              challenge
      [--exclude GLOB]... [--unmask PATH:LINE|VALUE]... [--context-tokens N]
  deliberate resume ID [--option TEXT]... [--answer ID=VALUE]... [--conclude]
      [--follow-up TEXT] [--constraint TEXT] [--what-if TEXT] [--keep | --keep-as FACT | --drop]
      [--evidence TEXT] [--file PATH]...
      [--back-to N] [--withdraw] [--question TEXT]
  deliberate context QUESTION [--option TEXT]... [--file PATH[:FROM-TO]]... [--draft PATH | --revisit ADR]
      [--exclude GLOB]... [--unmask PATH:LINE|VALUE]... [--context-tokens N] [--workspace DIR] [--json]
  deliberate list  [--workspace DIR | --all] [--search TEXT | --decisions] [--history DIR] [--json]
  deliberate export ID [--history DIR]
  deliberate delete ID [--history DIR]
  deliberate adrs  [--workspace DIR] [--next TITLE [--date YYYY-MM-DD]] [--json]
  deliberate accept PATH [--workspace DIR] [--yes] [--json]
  deliberate check [--workspace DIR] [--strict] [--json | --format markdown|github|sarif]
      [--still-holds ADR [--answer PLACE=PATH:LINE|solved|drop]... | --solved ADR]
  deliberate decisions [--file PATH]... [--topic TEXT] [--base REV | --staged] [--workspace DIR]
      [--json | --format markdown|github|sarif]
  deliberate review [--base REV | --staged] [--exclude GLOB]... [--format markdown|github|sarif]
  deliberate resume REVIEW-ID [--dismiss PATH:LINE=REASON]...
  deliberate mcp   [--workspace DIR] [--history DIR]   serve coding agents on stdio
  deliberate share ID [--stop] [--history DIR]         let them read a deliberation

For run, review and resume:
  --workspace DIR    the project (default: here)
  --history DIR      another history than the editor's, which is ~/.deliberate/history
  --provider NAME    anthropic (default) or openai-compatible
  --base-url URL     a hosted service, a gateway or a local server
  --model ID         one model for every tier
  --cap USD          the spending cap (default: 5)
  --price IN,OUT     what --model costs, in USD for a million tokens
  --short            short speeches, for a small model
  --no-research      roles see only the gathered context
  --quick            stop at the quick answer, with no debate
  --yes              take the defaults and leave the result undecided
  --decide CHOICE    record your decision: an option, "recommendation" or "open"
  --direction TEXT   record a direction of your own
  --reason TEXT      your reason for it
  --export FILE      write the whole deliberation as Markdown
  --save-adr         save the result as a proposed ADR
  --adr-status NAME  proposed (default) or accepted
  --adr-path PATH    where to save it
  --plain-adr        save the words of the result, with no call to word it
  --supersede PATH   an ADR that it supersedes
  --adr-style NAME   nygard (default) or madr, for a project with no ADRs yet
  --json             print one object

The key comes from ANTHROPIC_API_KEY, or DELIBERATE_API_KEY for openai-compatible.
HTTPS_PROXY, HTTP_PROXY and NO_PROXY are honoured.
Exit codes: 0 done, 1 failed, paused, changed evidence or a conflict,
2 a wrong call, refused input, or something that could not be checked.
`;
