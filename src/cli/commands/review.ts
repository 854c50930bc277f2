import { Preparation } from '../../app/deliberate/preparation';
import { beginDeliberation } from '../../app/history/stored';
import { reviewRequest } from '../../app/review-changes/dismissals';
import { checkJobFlags } from '../decision';
import { dependenciesOf, historyOf } from '../dependencies';
import { checkExportFile } from '../export-file';
import { formatFrom, parse, REVIEW_FLAGS, scopeFrom } from '../flags';
import { estimateLine, showContext } from '../progress';
import { reviewOutput } from '../review-output';
import { Session } from '../session';
import { folderAt } from '../sources';
import { say } from '../terminal';

/** Reviews a change against the decisions that bear on it. With none, it calls no model and journals nothing. */
export const review = (args: string[]): Promise<number> =>
  Session.hold(args, async (session) => {
    session.output = reviewOutput(args.includes('--json') ? 'json' : 'text');
    const flags = parse(args, REVIEW_FLAGS);
    const format = formatFrom(flags);
    session.output = reviewOutput(format);
    checkJobFlags(flags);
    checkExportFile(flags.export);
    const scope = scopeFrom(flags) ?? { kind: 'uncommitted' };
    const folder = await folderAt(flags.workspace ?? '.');
    const dependencies = dependenciesOf(flags, folder, session.interrupted);
    const settings = dependencies.settings();

    const history = historyOf(flags);
    const job = await reviewRequest(scope, history.log(folder.uri));
    const preparation = await Preparation.open(folder, { ask: {}, job, wanted: { exclude: flags.exclude } }, settings);
    if (preparation.view.context.items.length > 0) await preparation.fitTo(() => dependencies.models(), settings);
    const { context, firstCall } = preparation.view;
    const unneeded = context.items.length === 0 ? context : undefined;
    session.output = reviewOutput(format, folder, unneeded);
    if (unneeded) return;
    showContext(context);
    if (firstCall) say(`Review: ${estimateLine(firstCall.estimate)}`);

    const { deliberation, writer } = await beginDeliberation(history, dependencies, job, context);
    session.writer = writer;
    session.attend(deliberation);
    if (!(await session.maySend(flags))) return;
    await deliberation.resume();
    await session.finish(deliberation, dependencies, flags);
  });
