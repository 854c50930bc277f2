import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, temporaryFolder } from '../../scripts/paths';

let built: string | undefined;

/** The path of the command line, built from the checkout once for each process. */
export function builtCli(): string {
  if (built === undefined) {
    const dist = temporaryFolder();
    execFileSync(process.execPath, [join(ROOT, 'esbuild.mjs'), 'cli', '--out', dist]);
    built = join(dist, 'cli.js');
  }
  return built;
}
