import { PROTOCOL_CHOICES } from '../app/list-protocols';

export const USAGE = `Usage:
  deliberate run QUESTION [--option TEXT]... [--draft PATH | --revisit ADR | --from ID:ITEM] [SOURCES] [BRIEF]
  deliberate resume ID [--option TEXT]... [--answer ID=VALUE]... [--conclude] [BRIEF] [--ask TEXT]...
      [--follow-up TEXT] [--constraint TEXT] [--what-if TEXT] [--keep | --keep-as FACT | --drop]
      [--evidence TEXT] [--file PATH]...
      [--back-to N] [--withdraw] [--question TEXT]
  deliberate context QUESTION [--option TEXT]... [--draft PATH | --revisit ADR | --from ID:ITEM] [SOURCES]
      [--workspace DIR] [--json]
  deliberate open-questions PATH [SOURCES]
  deliberate review-document PATH [SOURCES]
  deliberate resume DOCUMENT-ID [--choose ITEM[=OPTION]|all]... [--apply ITEM|all]...
      [--comment ITEM=TEXT]... [--dismiss ITEM]... [--reopen ITEM]...
  deliberate list  [--workspace DIR | --all] [--search TEXT | --decisions] [--history DIR] [--json]
  deliberate correct DECISION-ID [--choice TEXT] [--reason TEXT] [--workspace DIR] [--history DIR]
  deliberate export ID [--sent] [--history DIR]
  deliberate delete ID [--history DIR]
  deliberate adrs  [--workspace DIR] [--next TITLE [--date YYYY-MM-DD]] [--json]
  deliberate accept PATH [--workspace DIR] [--yes] [--json]
  deliberate check [--workspace DIR] [--strict] [--json | --format markdown|github|sarif]
      [--still-holds ADR [--answer PLACE=PATH:LINE|solved|drop]... | --solved ADR]
  deliberate decisions [--file PATH]... [--topic TEXT] [--base REV | --staged] [--workspace DIR]
      [--json | --format markdown|github|sarif]
  deliberate review [--base REV | --staged] [--exclude GLOB]... [--format markdown|github|sarif]
  deliberate resume REVIEW-ID [--dismiss PATH:LINE=REASON]... [--reopen PATH:LINE]...
  deliberate run --from REVIEW-ID:PATH:LINE            deliberate on superseding the ADR
  deliberate mcp   [--workspace DIR] [--history DIR]   serve coding agents on stdio
  deliberate share ID [--stop] [--history DIR]         let them read a deliberation

SOURCES:
  --file PATH[:FROM-TO]     add a file, or some of its lines
  --include PATH            add a whole file, even if Git ignores it
  --paste TEXT              add text from elsewhere
  --exclude GLOB            send nothing that matches
  --unmask PATH:LINE|VALUE  send a masked value that is no secret
  --context-tokens N        the size of the context

BRIEF:
  --protocol ${PROTOCOL_CHOICES.map(({ name }) => name).join('|')} [--web-search]
  --rounds N                              court
  [--preset NAME] [--deep] [--all-fresh]  debate
  --task ID                               challenge
  [--stakes TEXT] [--must-have TEXT]... [--nice-to-have TEXT]... [--fact TEXT]...
  --without NAME                          leave out an option, a criterion, a fact or "Finding 2"

For the commands that call a model:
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
  --preview-adr      show that ADR on stderr, and save nothing
  --adr-section ID   take only these changes to a draft, as the preview names them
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
