import { check as checkAdrs } from '../../app/check';
import { needsReview } from '../../app/check/premises';
import { checkOutcome, jsonOf, reportOf } from '../../app/check/report';
import { InputError } from '../../domain/fault';
import { renderReport } from '../../render/findings';
import { EXIT_CODES } from '../errors';
import { formatFrom, parse, text, texts, toggle } from '../flags';
import { stillHolds } from '../still-holds';
import { workspacePath } from '../wiring/paths';
import { openFolder } from '../wiring/storage';

const FLAGS = {
  workspace: text,
  strict: toggle,
  'still-holds': text,
  answer: texts,
  solved: text,
  json: toggle,
  format: text,
};

const ADVICE =
  'If the decision stands, run check --still-holds ADR, or check --solved ADR if this is the change that it asked for.';

/** Checks the premises of binding records against the code, after renewing one record's evidence if asked to. */
export async function check(args: string[]): Promise<number> {
  const flags = parse(args, FLAGS);
  const { strict, solved, answer = [], 'still-holds': holds } = flags;
  const format = formatFrom(flags);
  if (solved !== undefined && holds !== undefined) throw new InputError('Give --still-holds or --solved, not both.');
  if (answer.length > 0 && holds === undefined) throw new InputError('--answer goes with --still-holds ADR.');
  const folder = await openFolder(flags.workspace);
  const adr = solved ?? holds;
  if (adr !== undefined) {
    await stillHolds(folder, workspacePath(folder, adr), { answers: answer, solved: solved !== undefined });
  }

  const result = await checkAdrs(folder);
  if (format === 'json') console.log(JSON.stringify(jsonOf(result)));
  else {
    const report = reportOf(result, { strict });
    const advice = result.checked.some(({ premises }) => premises.some(needsReview)) ? [ADVICE] : [];
    console.log(renderReport({ ...report, summary: [...report.summary, ...advice] }, format));
  }
  return EXIT_CODES[checkOutcome(result, { strict })];
}
