# Two relays: one leads and the other stands by. Set the image and Kafka's address, and create the secret:
#   kubectl create secret generic waybill-relay \
#     --from-file=waybill.relay.database-url --from-file=waybill.console.password
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waybill-relay
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: waybill-relay}
  template:
    metadata:
      labels: {app.kubernetes.io/name: waybill-relay}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
        prometheus.io/path: /actuator/prometheus
    spec:
      automountServiceAccountToken: false
      # The service below would add WAYBILL_RELAY_* variables, which the relay would read as settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: waybill-relay}
      containers:
        - name: relay
          image: registry.example.com/waybill-relay:0.1.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: WAYBILL_RELAY_KAFKA, value: "kafka:9092"}
            - {name: SPRING_CONFIG_IMPORT, value: "configtree:/etc/waybill/secrets/"}
            - {name: LOGGING_STRUCTURED_FORMAT_CONSOLE, value: ecs}
          resources:
            requests: {cpu: 500m, memory: 640Mi}
            limits: {memory: 640Mi}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: secrets, mountPath: /etc/waybill/secrets, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: secrets
          secret: {secretName: waybill-relay, defaultMode: 288} # 0440
        # verify sorts its records here.
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: waybill-relay
spec:
  selector: {app.kubernetes.io/name: waybill-relay}
  # A console session lives in the relay that signed it in.
  sessionAffinity: ClientIP
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: waybill-relay
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: waybill-relay}
