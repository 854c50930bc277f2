import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './paths';

/** It signs webhooks with one Ed25519 key, where the sample's third ADR decided on HMAC with a key for each shop. */
export const SAMPLE_CHANGE = join(ROOT, 'test', 'sample-change.patch');

/** Makes a copy of the sample a Git repository, with an uncommitted change that goes against one of its ADRs. */
export function addSampleChange(copy: string): void {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const author = ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.com'];
  const git = (...args: string[]): unknown =>
    execFileSync('git', [...author, ...args], { cwd: copy, env, stdio: 'pipe' });
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  git('commit', '-q', '-m', 'Add the sample');
  git('apply', SAMPLE_CHANGE);
}
