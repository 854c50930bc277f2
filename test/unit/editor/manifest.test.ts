import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { contributes, icon } from '../../../package.json';
import { listingOf } from '../../../scripts/listing';
import { ROOT } from '../../../scripts/paths';
import { DEFAULT_SETTINGS } from '../../../src/domain/settings';

const settings = new Map(
  contributes.configuration
    .flatMap(({ properties }) => Object.entries(properties))
    .map(([name, schema]) => [name.replace('deliberate.', ''), schema]),
);

describe('the manifest', () => {
  it("has the engine's defaults", () => {
    for (const [name, value] of Object.entries(DEFAULT_SETTINGS)) {
      assert.deepEqual(settings.get(name)?.default, value, name);
    }
  });

  it('lets no workspace change where text goes or what it may cost', () => {
    for (const name of ['provider', 'baseUrl', 'model', 'tiers', 'spendCap', 'stepCap', 'prices']) {
      assert.equal(settings.get(name)?.scope, 'machine', name);
    }
  });

  it('has every setting and command in the manual', () => {
    const manual = readFileSync(join(ROOT, 'docs', 'settings.md'), 'utf8');
    for (const name of settings.keys()) assert.ok(manual.includes(`\`${name}\``), name);
    for (const { title } of contributes.commands) assert.ok(manual.includes(title), title);
  });

  it('names only media that exist', () => {
    const steps = contributes.walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown));
    const icons = contributes.viewsContainers.activitybar.map((container) => container.icon);
    for (const path of [icon, ...icons, ...steps]) assert.ok(existsSync(join(ROOT, path)), path);
  });
});

describe("the extension's page", () => {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');

  it('tells of no command that needs a clone, and has no address that leads nowhere', () => {
    const listing = listingOf(readme, { hasRepository: false });
    assert.doesNotMatch(listing, /npm start|\]\(/);
    assert.match(listing, /Deliberate on Selection[^]*have not been run/);
  });

  it('keeps its picture and links once there is a repository', () => {
    assert.match(listingOf(readme, { hasRepository: true }), /\(media\/screenshot\.png\)[^]*\(docs\/privacy\.md\)/);
  });
});
