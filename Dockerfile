FROM python:3.11-slim

# So that a PDF can spell a name in any script.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -r /var/lib/apt/lists/*

COPY requirements.txt requirements-postgres.txt /src/
RUN pip install --no-cache-dir -r /src/requirements-postgres.txt

COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --create-home stepmend \
    && install -d -o stepmend -m 700 /data

USER stepmend
WORKDIR /data
ENV STEPMEND_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["stepmend"]
CMD ["start", "--host", "0.0.0.0"]
