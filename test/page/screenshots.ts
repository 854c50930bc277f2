// Pictures of every scene, to look at after a change of design:
// npx tsx test/page/screenshots.ts [--theme NAME]... [--width PIXELS]... [SCENE]...
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../../scripts/paths';
import { ALL_SCENES } from './all-scenes';
import { launch, Stage, type Theme } from './stage';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    theme: { type: 'string', multiple: true, default: ['dark'] },
    width: { type: 'string', multiple: true, default: ['760'] },
  },
});

async function shoot(stage: Stage, name: string): Promise<void> {
  await stage.reset();
  await stage.play(ALL_SCENES[name]!);
  for (const theme of values.theme) {
    for (const width of values.width.map(Number)) {
      await stage.theme(theme as Theme);
      await stage.resize(width, 400);
      await stage.resize(width, await stage.page.evaluate(() => document.documentElement.scrollHeight));
      const path = join(ROOT, 'out', 'page', `${name}-${theme}-${width}.png`);
      await stage.page.screenshot({ path });
      console.log(path, ...stage.complaints);
    }
  }
}

void launch().then(async (browser) => {
  try {
    const stage = new Stage();
    await stage.open(browser);
    for (const name of positionals.length > 0 ? positionals : Object.keys(ALL_SCENES)) await shoot(stage, name);
  } finally {
    await browser.close();
  }
});
