# Stepmend for a school. Its settings go in a file named .env: see docs/school.md.
name: stepmend

x-stepmend: &stepmend
  build: .
  restart: unless-stopped
  init: true
  environment: &settings
    DATABASE_URL: postgresql://stepmend@postgres/stepmend
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password for the database}
    REDIS_URL: redis://redis/0
    STEPMEND_URL: ${STEPMEND_URL:?give the address that teachers will use}
    TZ: ${TZ:-UTC}
  volumes: [data:/data]
  depends_on:
    postgres: &healthy {condition: service_healthy}
    redis: *healthy

# These win over what is saved under School: see docs/models.md.
x-model-settings: &model-settings
  <<: *settings
  STEPMEND_MODEL_NAME: ${STEPMEND_MODEL_NAME:-}
  STEPMEND_MODEL_API_KEY: ${STEPMEND_MODEL_API_KEY:-}
  STEPMEND_MODEL_SENDS_WORKED: ${STEPMEND_MODEL_SENDS_WORKED:-}
  STEPMEND_MODEL_TOKENS: ${STEPMEND_MODEL_TOKENS:-}
  STEPMEND_MODEL_SECONDS: ${STEPMEND_MODEL_SECONDS:-}
  STEPMEND_MODEL_AT_ONCE: ${STEPMEND_MODEL_AT_ONCE:-}
  STEPMEND_MODEL_ENTROPY_GATE: ${STEPMEND_MODEL_ENTROPY_GATE:-}
  STEPMEND_MODEL_SCORER: ${STEPMEND_MODEL_SCORER:-}
  STEPMEND_MODEL_VISION: ${STEPMEND_MODEL_VISION:-}
  STEPMEND_MODEL_VISION_NAME: ${STEPMEND_MODEL_VISION_NAME:-}

services:
  web:
    <<: *stepmend
    command: web --host 0.0.0.0
    # It trusts the proxy's headers, so only this machine may reach it.
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *stepmend
    command: worker --processes ${WORKERS:-2}
    environment: *model-settings

  postgres:
    image: postgres:15
    restart: unless-stopped
    # By default, a failed statement is logged with the work that it was to store.
    command: -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: stepmend
      POSTGRES_PASSWORD: *password
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username stepmend
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    command: [--save, ""] # Whatever it loses is sent again from the database.
    healthcheck:
      test: redis-cli ping
      interval: 5s

  vllm:
    profiles: [gpu]
    image: vllm/vllm-openai:v0.35.0
    restart: unless-stopped
    entrypoint: [vllm, serve]
    command: ${MODEL:-Qwen/Qwen2.5-7B-Instruct} --max-model-len 8192
    ipc: host
    environment:
      VLLM_NO_USAGE_STATS: "1"
    volumes: [models:/root/.cache/huggingface]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health')"]
      interval: 10s
      start_period: 1h # The first start downloads the model.

  model-worker:
    <<: *stepmend
    profiles: [gpu]
    command: worker --model http://vllm:8000/v1
    environment: *model-settings
    depends_on: {postgres: *healthy, redis: *healthy, vllm: *healthy}

volumes:
  data:
  database:
  models:
