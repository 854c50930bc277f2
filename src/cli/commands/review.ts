import { Preparation } from '../../app/deliberate/preparation';
import { reviewRequest } from '../../app/review-changes/conflicts';
import { contextLines } from '../../render/context';
import { formatFrom, parse, REVIEW_FLAGS, scopeFrom } from '../flags';
import { Session } from '../session';
import { checkFlags } from '../session/check-flags';
import { reviewOutput } from '../session/outcome';
import { estimateLine } from '../session/progress';
import { excludeFrom } from '../sources';
import { say } from '../terminal';
import { portsFrom } from '../wiring/ports';
import { openFolder, historyOf } from '../wiring/storage';

/** Reviews a change against the decisions that bear on it. With none, it calls no model and journals nothing. */
export const review = (args: string[]): Promise<number> =>
  Session.run(args, async (session) => {
    session.output = reviewOutput(args.includes('--json') ? 'json' : 'text');
    const flags = parse(args, REVIEW_FLAGS);
    const format = formatFrom(flags);
    session.output = reviewOutput(format);
    checkFlags(flags, 'job');
    const scope = scopeFrom(flags) ?? { kind: 'uncommitted' };
    const folder = await openFolder(flags.workspace);
    const ports = portsFrom(flags, folder, session.interrupted);
    const settings = ports.settings();

    const job = await reviewRequest(scope, historyOf(flags).log(folder.uri));
    const wanted = { exclude: excludeFrom(folder, flags) };
    const preparation = await Preparation.open(folder, { ask: {}, job, wanted }, settings);
    if (preparation.view.context.items.length > 0) await preparation.fitTo(() => ports.models(), settings);
    const { context, firstCall } = preparation.view;
    const unneeded = context.items.length === 0 ? context : undefined;
    session.output = reviewOutput(format, folder, unneeded);
    if (unneeded) return;
    say(...contextLines(context));
    if (firstCall) say(`Review: ${estimateLine(firstCall.estimate)}`);
    await session.begin(ports, flags, job, context);
  });
