# Lets workers on other machines reach the queue, over TLS. See docs/workers.md.
services:
  valkey:
    command: [queue, --host, 0.0.0.0, --tls-port, "6380", --tls-cert, /tls/queue.crt, --tls-key, /tls/queue.key]
    ports: ["${HOTPATH_QUEUE_PORT:-6380}:6380"]
    volumes: ["${HOTPATH_TLS:?Set it to the folder that has queue.crt and queue.key}:/tls:ro"]
    networks: [jobs, workers, published]

networks:
  published: {}
