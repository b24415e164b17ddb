"use client";
import { useRouter } from "next/navigation";
import { useEffect } from "react";

export default function Offer() {
  const router = useRouter();
  useEffect(() => router.replace("/products/lamp"), [router]);
  return <p>Finding the offer</p>;
}
