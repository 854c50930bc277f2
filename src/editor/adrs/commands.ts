import * as vscode from 'vscode';
import { acceptAdr } from '../../app/adrs/accept';
import { askFromDraft, askFromUnsavedDraft } from '../../app/adrs/ask-from-draft';
import { needsReview, type Premise } from '../../app/check/premises';
import { quoted } from '../../app/check/report';
import { revisit } from '../../app/check/start-revisit';
import { EvidenceReview, type PremiseAnswer, type PremiseAnswers } from '../../app/check/still-holds';
import { InputError } from '../../domain/fault';
import { placeOf } from '../../domain/sources/quotes';
import { baseOf } from '../../util/paths';
import { askToConfirm, notify, withoutIcons } from '../notifications';
import { validSettings } from '../settings';
import type { Start } from '../start';
import { EditorFolder } from '../workspace/folder';
import { chooseRoot } from '../workspace/paths';
import { adrFileOf, adrMeant, documentMeant } from './locate';

export async function fromDraft(target: unknown): Promise<Start | undefined> {
  const uri = documentMeant(target);
  if (uri.scheme === 'untitled') return fromUntitledDraft(await vscode.workspace.openTextDocument(uri));
  const file = await adrFileOf(uri);
  if (!file) {
    throw new InputError(
      `${vscode.workspace.asRelativePath(uri)} cannot be sent: not a file of this workspace. ` +
        'Begin with Deliberate on a Question, or copy the text into a new, untitled document.',
    );
  }
  const { root, path } = file;
  return { root, ask: await askFromDraft(new EditorFolder(root), path), origin: `From the draft ${path}` };
}

async function fromUntitledDraft(document: vscode.TextDocument): Promise<Start | undefined> {
  const root = await chooseRoot();
  const path = baseOf(document.uri.path);
  const { ask, visible } = askFromUnsavedDraft(path, document.getText());
  const selection = { path, from: 1, to: document.lineCount, text: visible };
  return root && { root, ask, wanted: { selection }, origin: `From the draft ${path}` };
}

export async function accept(target: unknown): Promise<void> {
  const { root, path } = await adrMeant(target);
  const accepted = await acceptAdr(new EditorFolder(root), path, (question, detail) =>
    askToConfirm(question, 'Accept', detail),
  );
  if (accepted) notify('information', accepted.message);
}

async function reviewMeant(target: unknown): Promise<EvidenceReview> {
  const { root, path } = await adrMeant(target);
  return EvidenceReview.open(new EditorFolder(root), path, { places: validSettings(root) });
}

export async function fromChangedEvidence(target: unknown): Promise<Start> {
  const { root, path } = await adrMeant(target);
  return { root, ...(await revisit(new EditorFolder(root), path, { places: validSettings(root) })) };
}

/** The lens has already shown each line that is taken unasked. */
export async function stillHolds(target: unknown): Promise<void> {
  const review = await reviewMeant(target);
  const answers = await review.answers((premise) => ask(review, premise));
  if (answers) await renew(review, answers);
}

export async function problemSolved(target: unknown): Promise<void> {
  const review = await reviewMeant(target);
  const { record, premises } = review.adr;
  const items = premises.map((premise) => ({ ...itemFor(premise.quote), picked: needsReview(premise), premise }));
  if (items.length === 0) return notify('information', `${record.path} has no evidence that is watched.`);
  const changed = items.filter(({ picked }) => picked);
  const title = 'Which of these did the decision set out to change? They will no longer be watched.';
  const solved =
    changed.length === 1 ? changed : await vscode.window.showQuickPick(items, { title, canPickMany: true });
  if (solved?.length) await renew(review, new Map(solved.map(({ premise }) => [premise, 'solved'])));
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

async function renew(review: EvidenceReview, answers: PremiseAnswers): Promise<void> {
  const { path, evidence } = review.adr.record;
  if (!(await review.renew(answers))) {
    const state = evidence
      ? `The evidence of ${path} is up to date.`
      : `${path} has no evidence, so there is none to renew.`;
    return notify('information', state);
  }

  const done = [...answers].map(([{ quote }, answer]) => {
    if (answer === 'solved') return `${quoted(quote)} is marked as solved.`;
    return answer === 'drop'
      ? `${quoted(quote)} is removed.`
      : `It now rests on ${quoted(answer)} at ${placeOf(answer)}.`;
  });
  notify('information', [...done, `Renewed the evidence of ${path}.`].join(' '));
}
