import { generateKeyPairSync, sign } from 'node:crypto';

/** One DER element, of fewer than 256 bytes. */
function element(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(body.length < 128 ? [tag, body.length] : [tag, 0x81, body.length]), body]);
}

const sequence = (...parts: Buffer[]) => element(0x30, ...parts);
const oid = (hex: string) => element(0x06, Buffer.from(hex, 'hex'));
const time = (text: string) => element(0x17, Buffer.from(text));

/** A new key and a certificate that it has signed itself, so that no key is kept in the repository. */
export function selfSigned(): { key: string; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const ed25519 = sequence(oid('2b6570'));
  const name = sequence(element(0x31, sequence(oid('550403'), element(0x0c, Buffer.from('test')))));
  const validity = sequence(time('200101000000Z'), time('490101000000Z'));
  const serial = element(0x02, Buffer.from([1]));
  const signed = sequence(serial, ed25519, name, validity, name, publicKey.export({ type: 'spki', format: 'der' }));
  const der = sequence(signed, ed25519, element(0x03, Buffer.from([0]), sign(null, signed, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: `-----BEGIN CERTIFICATE-----\n${der.toString('base64').replace(/.{64}(?!$)/g, '$&\n')}\n-----END CERTIFICATE-----\n`,
  };
}
