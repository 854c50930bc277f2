import * as vscode from 'vscode';
import { needsReview, type Premise } from '../../app/check/premises';
import { quoted } from '../../app/check/report';
import { revisit } from '../../app/check/revisit';
import { EvidenceReview, type PremiseAnswer } from '../../app/check/still-holds';
import { placeOf } from '../../domain/sources/quotes';
import { notify, withoutIcons } from '../notifications';
import { validSettings } from '../settings';
import type { Start } from '../start';
import { EditorFolder } from '../workspace/folder';
import { adrMeant } from './locate';

interface Subject {
  readonly folder: EditorFolder;
  readonly review: EvidenceReview;
}

async function subjectOf(target: unknown): Promise<Subject> {
  const file = await adrMeant(target);
  const folder = new EditorFolder(file.root);
  return { folder, review: await EvidenceReview.open(folder, file.path, { places: validSettings(file.root) }) };
}

export async function fromChangedEvidence(target: unknown): Promise<Start> {
  const { folder, review } = await subjectOf(target);
  const { question, ...wanted } = await revisit(folder, review.adr);
  const { path } = review.adr.record;
  return { root: folder.root, ask: { question, revisits: path }, wanted, origin: `Revisiting ${path}` };
}

/** Takes a changed line unasked only where there is no doubt, and then the lens has shown it. */
export async function stillHolds(target: unknown): Promise<void> {
  const subject = await subjectOf(target);
  const answers = new Map<Premise, PremiseAnswer>();
  for (const premise of subject.review.adr.premises.filter(needsReview)) {
    const answer = premise.became ?? (await ask(subject.review, premise));
    if (!answer) return;
    answers.set(premise, answer);
  }
  await apply(subject, answers);
}

export async function problemSolved(target: unknown): Promise<void> {
  const subject = await subjectOf(target);
  const { record, premises } = subject.review.adr;
  const items = premises.map((premise) => ({ ...itemFor(premise.quote), picked: needsReview(premise), premise }));
  if (items.length === 0) return notify('information', `${record.path} has no evidence that is watched.`);
  const changed = items.filter(({ picked }) => picked);
  const title = 'Which of these did the decision set out to change? They will no longer be watched.';
  const solved =
    changed.length === 1 ? changed : await vscode.window.showQuickPick(items, { title, canPickMany: true });
  if (solved?.length) await apply(subject, new Map(solved.map(({ premise }) => [premise, 'solved'])));
}

function itemFor(quote: Premise['quote']): vscode.QuickPickItem {
  return { label: withoutIcons(quoted(quote)), description: withoutIcons(placeOf(quote)) };
}

async function ask(review: EvidenceReview, premise: Premise): Promise<PremiseAnswer | undefined> {
  const items = review
    .candidatesFor(premise)
    .then((candidates): (vscode.QuickPickItem & { answer?: PremiseAnswer })[] => [
      ...candidates.map((answer) => ({ ...itemFor(answer), answer })),
      {
        label: candidates.length > 0 ? 'None of these' : 'No line is like it',
        kind: vscode.QuickPickItemKind.Separator,
      },
      { label: 'It was the problem, and is now solved', answer: 'solved' },
      { label: 'Remove this quote from the evidence', answer: 'drop' },
    ]);
  const title = withoutIcons(`What has become of ${quoted(premise.quote, 60)}?`);
  const placeHolder = `It stood at ${placeOf(premise.quote)}. Choose the line to watch instead.`;
  return (await vscode.window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true }))?.answer;
}

async function apply({ folder, review }: Subject, answers: ReadonlyMap<Premise, PremiseAnswer>): Promise<void> {
  const { path, evidence } = review.adr.record;
  const edit = review.edit(answers);
  if (!edit) {
    const state = evidence
      ? `The evidence of ${path} is up to date.`
      : `${path} has no evidence, so there is none to renew.`;
    return notify('information', state);
  }
  await folder.apply({ subject: path, edits: [edit] });
  const done = [...answers].map(([{ quote }, answer]) => {
    if (answer === 'solved') return `${quoted(quote)} is marked as solved.`;
    return answer === 'drop'
      ? `${quoted(quote)} is removed.`
      : `It now rests on ${quoted(answer)} at ${placeOf(answer)}.`;
  });
  notify('information', [...done, `Renewed the evidence of ${path}.`].join(' '));
}
