import {
  isGeneratedRecord,
  isMachineMade,
  isProse,
  isTestMaterial,
  type RecordPlaces,
} from '../domain/sources/file-kinds';

/** `data` is configuration, markup and the like. `noise` matches nearly any word and says nothing of the design. */
export type FileType = 'code' | 'test' | 'data' | 'prose' | 'noise';

const DATA =
  /\.(?:json[5cl]?|ya?ml|toml|xml|ini|cfg|conf|properties|html?|s?css|less|[ct]sv|mod|plist|pot?|ipynb|patch|diff|log|puml|drawio|excalidraw|example)$|(?:^|\/)\.?[^/.]+$/i;
const BOILERPLATE =
  /(?:^|\/)(?:licen[cs]e|copying|notice|change-?log|changes|history|news|release[_-]notes|authors|contributors|code[_-]of[_-]conduct)(?:[_-][\w.-]+)?(?:\.(?:md|txt|rst|adoc|asciidoc))$|(?:^|\/)(?:licen[cs]e|copying|notice|changelog|authors)$|(?:^|\/)\.changeset\//i;
const GENERATED = /\.(?:pb|pb\.gw|pulsar|generated|gen|g|designer)\.\w+$|_pb2(?:_grpc)?\.pyi?$/i;
const MORE_TESTS = /(?:^|\/)(?:mocks?|__mocks__|testutils?)\/|_spec\.rb$|[a-z]Tests?\.\w+$|\.[Tt]ests\.\w+$/;

export function fileType(path: string, places?: RecordPlaces): FileType {
  if (isMachineMade(path) || GENERATED.test(path) || BOILERPLATE.test(path)) return 'noise';
  if (isTestMaterial(path) || MORE_TESTS.test(path)) return 'test';
  if (isProse(path)) return isGeneratedRecord(path, places) ? 'noise' : 'prose';
  return DATA.test(path) ? 'data' : 'code';
}

/** Generators say so in a comment at the top. */
export const saysGenerated = (text: string): boolean =>
  /^\W{1,4}.{0,40}(?:@generated|generated\b.{0,120}\bdo not (?:edit|modify))/im.test(text.slice(0, 500));
