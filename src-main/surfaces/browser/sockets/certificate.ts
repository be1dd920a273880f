import { createHash, generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

export interface Certificate {
  cert: string;
  key: string;
  /** The hash of its public key, as Chromium's command line takes it. */
  pin: string;
}

const TAG = { integer: 0x02, bits: 0x03, text: 0x0c, time: 0x18, sequence: 0x30, set: 0x31 };
/** Object identifiers, already encoded. */
const ID = { commonName: '0603550403', ecdsaWithSha256: '06082a8648ce3d040302' };

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

/** A new key with a self-signed certificate for localhost. Node can read certificates but has no way to make one. */
export function newCertificate(): Certificate {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const publicInfo = publicKey.export({ type: 'spki', format: 'der' });
  const algorithm = der(TAG.sequence, Buffer.from(ID.ecdsaWithSha256, 'hex'));
  const commonName = der(TAG.sequence, Buffer.from(ID.commonName, 'hex'), der(TAG.text, Buffer.from('localhost')));
  const name = der(TAG.sequence, der(TAG.set, commonName));
  const validity = der(
    TAG.sequence,
    ...['20000101000000Z', '99991231235959Z'].map((at) => der(TAG.time, Buffer.from(at))),
  );
  const signed = der(TAG.sequence, der(TAG.integer, Buffer.of(1)), algorithm, name, validity, name, publicInfo);
  const whole = der(TAG.sequence, signed, algorithm, der(TAG.bits, Buffer.of(0), sign('sha256', signed, privateKey)));
  return {
    cert: new X509Certificate(whole).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    pin: createHash('sha256').update(publicInfo).digest('base64'),
  };
}
