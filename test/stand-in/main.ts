import { parseArgs } from 'node:util';
import { PROFILES, type ProfileName } from './profiles';
import { startStandIn } from './server';

const USAGE = 'Usage: npm run -s stand-in -- [--port N] [--profile NAME] [--first-token-ms N] [--tokens-per-second N]';

async function main() {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '0' },
      profile: { type: 'string' },
      'first-token-ms': { type: 'string', default: '100' },
      'tokens-per-second': { type: 'string', default: '2000' },
    },
  });
  const number = (name: 'port' | 'first-token-ms' | 'tokens-per-second') => {
    if (!/^\d+$/.test(values[name])) throw new Error(`--${name} takes a whole number.`);
    return Number(values[name]);
  };
  const { profile } = values;
  if (profile && !Object.hasOwn(PROFILES, profile)) {
    throw new Error(`The profiles are: ${Object.keys(PROFILES).join(', ')}.`);
  }
  const { baseUrl } = await startStandIn({
    profile: profile as ProfileName | undefined,
    port: number('port'),
    firstTokenMs: number('first-token-ms'),
    tokensPerSecond: number('tokens-per-second') || Infinity,
    record: false,
  });
  console.log(`Scripted stand-in listening on ${baseUrl}`);
}

main().catch((error: Error) => {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 2;
});
