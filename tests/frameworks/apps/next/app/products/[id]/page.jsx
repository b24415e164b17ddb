import Form from "next/form";

export const generateStaticParams = () => [{ id: "lamp" }];

export default async function Product({ params }) {
  const { id } = await params;
  return (
    <Form action="/quote">
      <h1>Ask about the {id}</h1>
      <input name="product" defaultValue={id} />
      <button>Send</button>
    </Form>
  );
}
