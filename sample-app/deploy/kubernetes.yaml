# This manifest has not been applied by the project's tests. It needs NVIDIA's device plug-in on the cluster, and the
# image from the Dockerfile beside it in a registry that the cluster can reach.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dotcompute-sample
spec:
  replicas: 2
  strategy:
    # A surge pod would wait for ever on a cluster with no spare GPU.
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  selector:
    matchLabels: { app: dotcompute-sample }
  template:
    metadata:
      labels: { app: dotcompute-sample }
    spec:
      terminationGracePeriodSeconds: 90
      securityContext:
        runAsNonRoot: true
      containers:
        - name: sample
          image: dotcompute-sample
          ports:
            - { name: http, containerPort: 8080 }
          env:
            # A pod that cannot see its GPU fails to start, rather than serve slowly.
            - { name: DOTCOMPUTE_DEVICE_TYPE, value: gpu }
            - { name: DOTCOMPUTE_REBUILD_LIVENESSTHRESHOLD, value: "8" }
          resources:
            requests: { cpu: "2", memory: 4Gi }
            limits: { memory: 4Gi, nvidia.com/gpu: 1 }
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
---
apiVersion: v1
kind: Service
metadata:
  name: dotcompute-sample
spec:
  selector: { app: dotcompute-sample }
  ports:
    - { port: 80, targetPort: http }
