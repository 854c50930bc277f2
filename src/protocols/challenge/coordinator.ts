import { partition } from 'es-toolkit';
import type { Speech } from '../../domain/deliberation/blocks';
import type { Proposal } from '../../domain/deliberation/experiment';
import type { Answers, Question } from '../../domain/deliberation/pause';
import type { PhaseName } from '../../domain/journal/events';
import type { Role, Step } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { repeated } from '../common/phases';
import { rolesOf } from './cast';
import { objections, recheck } from './challenger';
import { LEAVE_OPEN, ruleOn, type ChallengeEnding, type Ruling } from './ending';
import type { Move, MoveInput } from './move';
import { recheckResources } from './resources';
import { ledgerOf } from './result';
import { reopened, substanceOf, unresolved, type ChallengeState } from './state';
import { answer, revision } from './synthesizer';

const PASSES_BETWEEN_ASKING = 5;
const CONCLUDED: ChallengeEnding = { kind: 'stopped', why: 'You ended it first.' };

export const FIRST_ANSWER = { key: 'answer', title: 'Answer' };

const LAST_REVISION = { key: 'last-revision', title: 'Your decisions' };

const needsUser = (open: readonly Question[]): ChallengeEnding => ({
  kind: 'needs user',
  why: `Left open: ${open.map(({ text }) => text).join(' ')}`,
});

export const phasesInPass = (pass: number): Record<'challenge' | 'revision' | 'recheck', PhaseName> => ({
  challenge: repeated({ key: 'challenge', title: 'Challenge' }, 'pass', pass),
  revision: repeated({ key: 'revision', title: 'Revision' }, 'pass', pass),
  recheck: repeated({ key: 'recheck', title: 'Recheck' }, 'pass', pass),
});

/** Passes the state between the two roles until the challenge ends. It has no opinion. */
export class Coordinator {
  private readonly synthesizer: Role;
  private readonly challenger: Role;
  private readonly conversation: Speech[] = [];
  private number = 1;
  /** The questions that the user has left open in this run. An amended run asks them again. */
  private readonly declined = new Set<string>();
  /** The user has decided something since the synthesizer last wrote. */
  private hasNewDecisions = false;
  /** Those of the latest recheck. An earlier one's were about an answer that has changed since. */
  private proposals: readonly Proposal[] = [];

  constructor(
    private readonly run: Run,
    public state: ChallengeState,
  ) {
    [this.synthesizer, this.challenger] = rolesOf(run);
  }

  async runPasses(): Promise<ChallengeEnding> {
    await this.run.phase(FIRST_ANSWER);
    this.state = await recheckResources(this.run, 'resources-before', this.state);
    // After an amendment there is an answer already, and a ledger whose numbers must hold.
    if (this.state.topics.length === 0) await this.move(answer, this.synthesizer);
    else await this.move(revision, this.synthesizer);

    for (; ; this.number++) {
      const ruling = this.withLeftOpen(await this.pass());
      const ending = ruling.kind === 'continue' || ruling.kind === 'ask' ? this.prepareNext(ruling) : ruling;
      if (!ending) continue;
      // The user's decisions count even if they end it here.
      if (this.hasNewDecisions) {
        await this.run.phase(LAST_REVISION);
        await this.move(revision, this.synthesizer);
      }
      await this.run.propose(this.challenger, this.proposals);
      return ending;
    }
  }

  /** No answer is sufficient while a choice of the user's is open, and nobody is asked the same thing twice. */
  private withLeftOpen(ruling: Ruling): Ruling {
    const { leftOpen } = this.state;
    if (ruling.kind !== 'ask' && (ruling.kind !== 'sufficient' || leftOpen.length === 0)) return ruling;
    const questions = (ruling.kind === 'ask' ? ruling.questions : leftOpen)
      .filter(({ text }) => !this.declined.has(text))
      .map((question, index) => ({ ...question, id: `Q${index + 1}` }));
    return questions.length > 0 ? { kind: 'ask', questions } : needsUser(leftOpen);
  }

  private async pass(): Promise<Ruling> {
    const { run } = this;
    const phases = phasesInPass(this.number);
    const before = substanceOf(this.state);

    if (!(await run.optionalPhase(phases.challenge))) return CONCLUDED;
    this.state = await recheckResources(run, 'resources-before', this.state);
    await this.move(objections, this.challenger);

    if (unresolved(this.state).length > 0 || this.state.plannedChange || reopened(this.state).length > 0) {
      if (!(await run.optionalPhase(phases.revision))) return CONCLUDED;
      await this.move(revision, this.synthesizer);
    }

    if (!(await run.optionalPhase(phases.recheck))) return CONCLUDED;
    const { reply } = await this.move(recheck, this.challenger);
    this.proposals = reply.experiments;
    return ruleOn(reply, this.state, substanceOf(this.state) !== before);
  }

  /** Resources are checked after each move too, so a change made while the run was paused is seen on resuming. */
  private async move<Value, Result extends Move>(
    step: (input: MoveInput) => Step<Value, Result>,
    role: Role,
  ): Promise<Result> {
    const { run, conversation } = this;
    const move = await run.runStep(step({ run, role, pass: this.number, state: this.state, conversation }));
    if (role.simulated) conversation.push(move.speech);
    if (role === this.synthesizer) this.hasNewDecisions = false;
    this.state = move.state;
    this.state = await recheckResources(run, 'resources-after', this.state);
    await run.show('ledger', ledgerOf(this.state));
    return move;
  }

  /** Asks the user what only they can say. Gives an ending if there is to be no next pass. */
  private prepareNext(ruling: Exclude<Ruling, ChallengeEnding>): ChallengeEnding | undefined {
    if (ruling.kind === 'continue') this.state = { ...this.state, plannedChange: ruling.change };
    else if (!this.askForDecisions(ruling.questions)) return needsUser(this.state.leftOpen);
    return this.number % PASSES_BETWEEN_ASKING !== 0 || this.askToContinue() ? undefined : CONCLUDED;
  }

  /** Enters the user's answers. False if they left every question open. */
  private askForDecisions(questions: Question[]): boolean {
    const key = `choices-${this.number}`;
    const answers = this.ask(key, 'A choice is yours to make.', 'Both roles will get your answer.', questions);
    const [open, decided] = partition(questions, ({ id }) => !answers[id]?.trim() || answers[id] === LEAVE_OPEN);
    const earlier = this.state.leftOpen.filter(({ text }) => !questions.some((asked) => asked.text === text));
    for (const { text } of open) this.declined.add(text);
    this.state = { ...this.state, leftOpen: [...earlier, ...open] };
    if (decided.length === 0) return false;

    const decisions = [...this.state.decisions, ...decided.map(({ id, text }) => `${text} ${answers[id]}`)];
    this.state = { ...this.state, decisions, plannedChange: "Work the user's decisions into the answer." };
    this.hasNewDecisions = true;
    return true;
  }

  private askToContinue(): boolean {
    const { number } = this;
    const choices = [
      { value: 'yes', label: 'Continue', effect: `Up to ${PASSES_BETWEEN_ASKING} more passes.` },
      { value: 'no', label: 'End here', effect: 'The answer is saved with its open items.' },
    ];
    const question = { id: 'goOn', text: 'Continue?', choices, free: false };
    const deadlock = `The roles have not agreed after ${number} passes.`;
    const { goOn } = this.ask(`go-on-${number}`, deadlock, 'The answer so far is saved.', [question]);
    return goOn === 'yes';
  }

  /** A user who has asked to conclude is asked nothing more. */
  private ask(key: string, message: string, remedy: string, questions: Question[]): Answers {
    const { run } = this;
    return run.concluding ? (run.answers(key) ?? {}) : run.inquire(key, message, remedy, questions);
  }
}
