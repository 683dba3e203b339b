# Every price here is an example.
schema_version: 1
services:
  - {name: Support chat, model: Qwen/Qwen3-32B, input_len: 2000, output_len: 400, weights: [bf16, fp8],
    max_ttft_ms: 1500, max_tpot_ms: 50, peak_rate: 80, curve: Office hours, growth: 0.2,
    api_input_price: 0.3, api_cached_price: 0.06, api_output_price: 1.2}
  - {name: Search answers, model: meta-llama/Llama-3.1-8B, workload: rag, weights: [fp8],
    max_ttft_ms: 2500, max_tpot_ms: 50, percentile: 95, peak_rate: 120, curve: Evening, growth: 0.1,
    api_input_price: 0.1, api_cached_price: 0.02, api_output_price: 0.3}
  - {name: Summaries, model: meta-llama/Llama-3.3-70B-Instruct, input_len: 6000, output_len: 300, weights: [fp8],
    max_e2e_s: 40, peak_rate: 6, growth: 0.05, api_input_price: 0.6, api_cached_price: 0.12, api_output_price: 1.8}
curves:
  Office hours: [10, 8, 8, 8, 10, 15, 25, 50, 80, 95, 100, 95, 85, 90, 100, 95, 85, 65, 45, 35, 30, 25, 20, 15]
  Evening: [45, 30, 20, 15, 15, 20, 30, 40, 50, 55, 60, 60, 65, 65, 65, 65, 70, 80, 90, 100, 100, 95, 80, 60]
hardware:
  - {device: H100, rent_per_hour: 3.0, reserve_per_hour: 2.1, buy_price: 260000, life_years: 4, upkeep_per_year: 20000,
    buy_stock: 4, reserve_term_months: 12, notes: Example prices}
  - {device: H200, rent_per_hour: 3.8, reserve_per_hour: 2.7, buy_price: 320000, life_years: 4, upkeep_per_year: 22000,
    buy_stock: 4, reserve_term_months: 12, notes: Example prices}
  - {device: L40S, rent_per_hour: 1.3, reserve_per_hour: 0.95, rent_by: device, notes: Example prices}
policy:
  currency: USD
  quarters: 6
  first_quarter: 2027 Q1
  spare_hosts: 1
  headroom: 0.1
  pue: 1.3
  electricity_price: 0.12
  startup_minutes: 10
  discount_rate: 0.08
  staff_per_year: 200000
  space_per_kw_month: 150
  network_per_host_month: 200
  notes: Every price in this workbook is an example. Put in your own.
