import Link from "next/link";

export const metadata = { title: "Shop" };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <Link href="/">All products</Link>
        {children}
      </body>
    </html>
  );
}
