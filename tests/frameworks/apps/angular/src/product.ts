import { httpResource } from "@angular/common/http";
import { Component, input } from "@angular/core";
import { FormControl, ReactiveFormsModule, Validators } from "@angular/forms";

@Component({
  imports: [ReactiveFormsModule],
  template: `
    @if (details.value(); as product) {
      <h1>{{ product.name }}</h1>
      <div [innerHTML]="product.description"></div>
      <input type="number" [formControl]="quantity" />
      @if (quantity.hasError("min")) {
        <p>Order at least one.</p>
      }
    }
  `,
})
export default class Product {
  id = input.required<string>();
  details = httpResource<{ name: string; description: string }>(() => `/api/${this.id()}.json`);
  quantity = new FormControl(0, Validators.min(1));
}
