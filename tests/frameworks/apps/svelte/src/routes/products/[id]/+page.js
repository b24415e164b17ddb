export const load = async ({ fetch, params }) => (await fetch(`/api/${params.id}.json`)).json();
