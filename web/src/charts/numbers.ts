/** Numbers as text. Making a format costs a hundred times more than using one, so each is kept. */

const FORMATS: Record<string, Intl.NumberFormat> = {};

export function numberText(value: number, options: Intl.NumberFormatOptions): string {
  const key = JSON.stringify(options);
  FORMATS[key] ??= new Intl.NumberFormat("en", options);
  return FORMATS[key].format(value).replace("E", "e").replaceAll("-", "−");
}
