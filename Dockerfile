FROM python:3.11-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt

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
