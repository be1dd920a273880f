// Keyboard layouts for the stand-in, as the characters of key codes 0 to 0x32. "·" is a dead or absent key.
const table = (keys) => Buffer.from(keys.replaceAll('·', '\0').padEnd(128, '\0'), 'utf16le');
const layout = (plain, shift, command = plain) => Buffer.concat([plain, command, shift].map(table));

const QWERTY = "asdfhgzxcv·bqweryt123465=97-80]ou[ip·lj'k;\\,/nm.· `";

export const US = layout(QWERTY, 'ASDFHGZXCV·BQWERYT!@#$^%+(&_*)}OU{IP·LJ"K:|<?NM>· ~');

export const FRENCH = layout(
  'qsdfhgwxcv@bazeryt&é"\'§(-çè)!à$ou·ip·ljùkm·;=n,:· <',
  'QSDFHGWXCV#BAZERYT123465_97°80*OU·IP·LJ%KM£.+N?/· >',
);

const DVORAK_KEYS = [
  "aoeudi;qjk·x',.pfy123465]97[80=rg/cl·nh-ts\\wzbmv· `",
  'AOEUDI:QJK·X"<>PFY!@#$^%}(&{*)+RG?CL·NH_TS|WZBMV· ~',
];

export const DVORAK = layout(...DVORAK_KEYS);

export const DVORAK_QWERTY_COMMAND = layout(...DVORAK_KEYS, QWERTY);
