/** Text as it is compared: case, spacing, invisible characters and Unicode form make no difference. */
export const fold = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s\p{Default_Ignorable_Code_Point}]/gu, '');

/** The same for text that OCR has read, which drops signs and takes one letter or digit for another like it. */
export const foldLookalikes = (text: string): string =>
  fold(text)
    .replaceAll(/[1i|!]/g, 'l')
    .replaceAll('0', 'o')
    .replaceAll(/[^\p{L}\p{N}]/gu, '');
