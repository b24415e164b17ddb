import { useEffect, useState } from "preact/hooks";

export function useJson(url) {
  const [value, setValue] = useState();
  useEffect(() => void fetch(url).then(async (response) => setValue(await response.json())), [url]);
  return value;
}
