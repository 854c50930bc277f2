import type { DocumentRequest } from '../../domain/jobs/agenda';
import { DOCUMENT_FLAGS, parseWith } from '../flags';
import { Session } from '../session';
import { checkFlags } from '../session/check-flags';
import { wantedIn } from '../sources';
import { existingPath } from '../wiring/paths';
import { portsFrom } from '../wiring/ports';
import { openFolder } from '../wiring/storage';

export const openQuestions = (args: string[]): Promise<number> => readDocument('open-questions', args);
export const reviewDocument = (args: string[]): Promise<number> => readDocument('review-document', args);

/** Lists a document's items, which `resume` then settles. */
const readDocument = (job: DocumentRequest['job'], args: string[]): Promise<number> =>
  Session.run(args, async (session) => {
    const [given, flags] = parseWith('document', args, DOCUMENT_FLAGS);
    checkFlags(flags, 'job');
    const folder = await openFolder(flags.workspace);
    const ports = portsFrom(flags, folder, session.interrupted);
    const path = await existingPath(folder, given);
    const wanted = await wantedIn(folder, flags, { files: [{ path }] });
    await session.prepare(ports, flags, { ask: {}, job: { job, document: path }, wanted });
  });
